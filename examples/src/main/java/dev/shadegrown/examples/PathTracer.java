package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.dot;
import static dev.shadegrown.Builtins.floor;
import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.lengthSquared;
import static dev.shadegrown.Builtins.mix;
import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.pow;
import static dev.shadegrown.Builtins.reflect;
import static dev.shadegrown.Builtins.refract;
import static dev.shadegrown.Builtins.saturate;
import static dev.shadegrown.Builtins.smoothstep;
import static dev.shadegrown.Builtins.sqrt;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.ShaderLibrary;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.Window;
import dev.shadegrown.std.Rng;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A path tracer in ordinary Java: records, an enum and a switch, a mutable {@link Rng}, and the
 * scene as a lambda. The picture gains a path for each pixel every frame. As a library, it also
 * serves shaders in other jars, with scenes of their own.
 */
@ShaderLibrary
public final class PathTracer {
  private static final float FAR = 1e4f;

  private PathTracer() {}

  enum Finish {
    MATTE,
    METAL,
    GLASS,
    LAMP
  }

  record Ray(Vec3 origin, Vec3 direction) {
    Vec3 at(float distance) {
      return origin.add(direction.mul(distance));
    }
  }

  record Hit(float distance, Vec3 normal, Finish finish, Vec3 color) {}

  record Sphere(Vec3 centre, float radius, Finish finish, Vec3 color) {
    /** Returns where a ray meets this sphere, unless it has met something nearer. */
    Hit hit(Ray ray, Hit nearest) {
      float middle = dot(centre.sub(ray.origin()), ray.direction());
      float halfSquared = radius * radius - lengthSquared(ray.at(middle).sub(centre));
      if (halfSquared < 0) {
        return nearest;
      }
      float half = sqrt(halfSquared);
      float distance = middle - half > 0.002f ? middle - half : middle + half;
      if (distance < 0.002f || distance > nearest.distance()) {
        return nearest;
      }
      return new Hit(distance, normalize(ray.at(distance).sub(centre)), finish, color);
    }
  }

  interface Scene {
    /** What a ray meets first. It always meets something: the sky is a distant lamp. */
    Hit hit(Ray ray);
  }

  /** Follows one random path from the eye until it finds a lamp. */
  static Vec3 radiance(Scene scene, Ray ray, Rng rng) {
    Vec3 kept = Vec3.ONE;
    for (int bounce = 0; bounce < 12; bounce++) {
      Hit hit = scene.hit(ray);
      kept = kept.mul(hit.color());
      if (hit.finish() == Finish.LAMP) {
        return kept;
      }
      Vec3 onward =
          switch (hit.finish()) {
            case METAL -> reflect(ray.direction(), hit.normal()).add(rng.inSphere().mul(0.06f));
            case GLASS -> throughGlass(ray.direction(), hit.normal(), rng);
            default -> rng.cosineHemisphere(hit.normal());
          };
      ray = new Ray(ray.at(hit.distance()), normalize(onward));
    }
    return Vec3.ZERO;
  }

  private static Vec3 throughGlass(Vec3 direction, Vec3 outward, Rng rng) {
    boolean entering = dot(direction, outward) < 0;
    Vec3 normal = entering ? outward : outward.negate();
    Vec3 bent = refract(direction, normal, entering ? 1 / 1.5f : 1.5f);
    float mirrored = 0.04f + 0.96f * pow(saturate(1 + dot(direction, normal)), 5);
    return lengthSquared(bent) == 0 || rng.nextFloat() < mirrored
        ? reflect(direction, normal)
        : bent;
  }

  static Hit skyOrFloor(Ray ray) {
    float up = ray.direction().y();
    float toFloor = up < -0.001f ? -ray.origin().y() / up : FAR;
    if (toFloor < FAR) {
      IVec2 tile = ivec2(floor(ray.at(toFloor).xz()));
      return new Hit(
          toFloor,
          vec3(0, 1, 0),
          Finish.MATTE,
          vec3((tile.x() + tile.y()) % 2 == 0 ? 0.3f : 0.12f));
    }
    Vec3 dusk = mix(vec3(0.6f, 0.3f, 0.18f), vec3(0.04f, 0.1f, 0.3f), sqrt(saturate(up)));
    float sun = smoothstep(0.85f, 0.95f, dot(ray.direction(), normalize(vec3(-1, 1, 0.4f))));
    return new Hit(FAR, Vec3.ZERO, Finish.LAMP, dusk.add(vec3(6, 5, 3.6f).mul(sun)));
  }

  @Shader
  record Trace(Camera camera, IVec2 size, int pass, Sphere[] spheres, Vec4[] sums) {
    @ComputeEntry
    void run(@Index IVec2 pixel) {
      int i = pixel.y() * size.x() + pixel.x();
      Rng rng = new Rng(pass, i);
      Vec2 screen = vec2(pixel).add(rng.nextVec2()).div(vec2(size)).mul(2).sub(1);
      Scene scene =
          ray -> {
            Hit nearest = skyOrFloor(ray);
            for (Sphere sphere : spheres) {
              nearest = sphere.hit(ray, nearest);
            }
            return nearest;
          };
      sums[i] =
          sums[i].add(vec4(radiance(scene, new Ray(camera.eye(), camera.ray(screen)), rng), 1));
    }
  }

  @Shader
  record Develop(IVec2 size, Vec4[] sums) {
    @VertexEntry
    Corner vertex(@VertexIndex int index) {
      return Corner.of(index);
    }

    @FragmentEntry
    Vec4 fragment(Corner in) {
      IVec2 pixel = ivec2(in.screen().mul(0.5f).add(0.5f).mul(vec2(size)));
      Vec4 sum = sums[pixel.y() * size.x() + pixel.x()];
      return Shading.display(sum.rgb().div(sum.w()));
    }
  }

  static Sphere[] spheres() {
    List<Sphere> spheres =
        new ArrayList<>(
            List.of(
                new Sphere(vec3(0, 1, 0), 1, Finish.GLASS, Vec3.ONE),
                new Sphere(vec3(-2.1f, 1, -0.8f), 1, Finish.MATTE, vec3(0.7f, 0.08f, 0.05f)),
                new Sphere(vec3(2.1f, 1, -0.8f), 1, Finish.METAL, vec3(0.9f, 0.7f, 0.35f))));
    for (int i = 0; i < 9; i++) {
      Finish finish = Finish.values()[i % 4];
      Vec3 color = Shading.palette(i / 9f).mul(finish == Finish.LAMP ? 3 : 1);
      spheres.add(
          new Sphere(Mesh.around((i - 4) / 21f).mul(2.5f).withY(0.27f), 0.27f, finish, color));
    }
    return spheres.toArray(Sphere[]::new);
  }

  static Camera camera(float aspect) {
    return Camera.orbit(vec3(0, 0.55f, 0), 6.8f, 1.6f, 0.15f, aspect);
  }

  static void play(Gpu gpu, Window window) {
    GpuBuffer<Sphere[]> spheres = gpu.buffer(spheres());
    var sums = window.sized((width, height) -> gpu.buffer(Vec4[].class, width * height));
    window.loop(
        frame -> {
          PathTracer_TraceGpu.bind(
                  gpu,
                  camera(frame.aspect()),
                  frame.size(),
                  (int) frame.index(),
                  spheres,
                  sums.get())
              .run(frame.width(), frame.height());
          var develop =
              PathTracer_DevelopGpu.bind(gpu, frame.size(), sums.get()).pipeline(DrawState.OPAQUE);
          gpu.render(frame.clear(0, 0, 0, 1), pass -> pass.draw(develop.vertex().count(3)));
        });
  }

  public static void main(String[] args) throws IOException {
    Demo.show("path-tracer", 64, args, PathTracer::play);
  }
}
