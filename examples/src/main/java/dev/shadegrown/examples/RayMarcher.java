package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.abs;
import static dev.shadegrown.Builtins.clamp;
import static dev.shadegrown.Builtins.cos;
import static dev.shadegrown.Builtins.cross;
import static dev.shadegrown.Builtins.distance;
import static dev.shadegrown.Builtins.dot;
import static dev.shadegrown.Builtins.mat3;
import static dev.shadegrown.Builtins.min;
import static dev.shadegrown.Builtins.mix;
import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.saturate;
import static dev.shadegrown.Builtins.sin;
import static dev.shadegrown.Builtins.smoothstep;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;

import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.Window;
import dev.shadegrown.std.Sdf;
import java.io.IOException;

/**
 * A scene with no triangles: one fragment shader steps along each ray by the distance to the scene.
 *
 * @param resolution the size of the picture
 * @param time in seconds
 * @param sun how far around the sky the sun stands, from 0 to 1; default 0.82
 */
@Shader
public record RayMarcher(Vec2 resolution, float time, float sun) {
  static final float AFTERNOON = 0.82f;
  private static final float FAR = 30;

  @VertexEntry
  Corner vertex(@VertexIndex int index) {
    return Corner.of(index);
  }

  @FragmentEntry
  Vec4 fragment(Corner in) {
    Vec3 eye = Mesh.around(0.02f * time).mul(5.5f).withY(2.3f);
    Vec3 ahead = normalize(vec3(0, 1, 0).sub(eye));
    Vec3 right = normalize(cross(ahead, vec3(0, 1, 0)));
    Vec2 lens = in.screen().mul(resolution).div(resolution.y());
    Vec3 ray = normalize(mat3(right, cross(right, ahead), ahead).mul(vec3(lens, 3)));

    float travelled = 0;
    for (int step = 0; step < 160 && travelled < FAR; step++) {
      float gap = scene(eye.add(ray.mul(travelled)));
      if (gap < 0.0004f * travelled) {
        break;
      }
      travelled += gap;
    }
    Vec3 haze = vec3(0.75f, 0.5f, 0.42f);
    Vec3 light = travelled < FAR ? shade(eye.add(ray.mul(travelled)), ray) : haze;
    return Shading.display(mix(light, haze, smoothstep(5, FAR, travelled)));
  }

  /** The distance from a point to the nearest surface. */
  float scene(Vec3 p) {
    Vec3 local = p.sub(vec3(0, 1.1f, 0));
    float lattice = abs(dot(sin(local.mul(6)), cos(local.zxy().mul(6).add(time)))) / 10 - 0.025f;
    float sculpture = Sdf.smoothIntersection(Sdf.sphere(local, 1.1f), lattice, 0.04f);
    float drops = FAR;
    for (int i = 0; i < 5; i++) {
      Vec3 centre =
          Mesh.around(i / 5f + 0.03f * time + 0.1f).mul(2).withY(0.3f + 0.25f * sin(time + 2 * i));
      drops = min(drops, Sdf.sphere(p.sub(centre), 0.3f));
    }
    return min(sculpture, Sdf.smoothUnion(p.y(), drops, 0.35f));
  }

  private Vec3 shade(Vec3 p, Vec3 ray) {
    Vec3 normal = Sdf.normal(this::scene, p);
    float fromCentre = distance(p, vec3(0, 1.1f, 0));
    Vec3 ground =
        mix(vec3(0.42f, 0.3f, 0.24f), vec3(0.02f, 0.3f, 0.38f), smoothstep(0.01f, 0.2f, p.y()));
    Vec3 albedo =
        fromCentre < 1.105f
            ? mix(
                vec3(0.8f, 0.06f, 0.02f),
                vec3(0.9f, 0.75f, 0.55f),
                smoothstep(0.95f, 1.1f, fromCentre))
            : ground;
    float open = saturate(0.3f + 0.7f * scene(p.add(normal.mul(0.25f))) / 0.25f);
    Vec3 toSun = normalize(Mesh.around(sun).withY(0.83f));
    Vec3 direct =
        Shading.glossy(albedo, normal, toSun, ray.negate())
            .mul(sunlight(p.add(normal.mul(0.01f)), toSun));
    return direct
        .mul(vec3(1.5f, 1.25f, 1))
        .add(albedo.mul(Shading.ambient(normal)).mul(1.6f * open));
  }

  /** The closer that the way to the sun passes a surface, the deeper the half-shadow. */
  private float sunlight(Vec3 p, Vec3 toSun) {
    float light = 1;
    for (float travelled = 0.03f; travelled < 6 && light > 0.01f; ) {
      float gap = scene(p.add(toSun.mul(travelled)));
      light = min(light, 24 * gap / travelled);
      travelled += clamp(gap, 0.02f, 0.3f);
    }
    return smoothstep(0, 1, light);
  }

  static void play(Gpu gpu, Window window) {
    window.loop(
        frame -> {
          var marcher =
              RayMarcherGpu.bind(gpu, vec2(frame.size()), frame.seconds(), AFTERNOON)
                  .pipeline(DrawState.OPAQUE);
          gpu.render(frame.clear(0, 0, 0, 1), pass -> pass.draw(marcher.vertex().count(3)));
        });
  }

  public static void main(String[] args) throws IOException {
    Demo.show("ray-marcher", 1, args, RayMarcher::play);
  }
}
