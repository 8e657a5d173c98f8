package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.sin;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ClipPosition;
import dev.shadegrown.ComparisonSampler;
import dev.shadegrown.DepthTexture2D;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Mat4;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.examples.Mesh.Vertex;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.Window;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Shadow mapping: a pass that draws only depth, from the sun, and a pass that compares with it. */
public final class Shadows {
  static final int MAP_SIZE = 1024;
  static final Vec3 SUN = normalize(vec3(-0.9f, 0.8f, -0.1f));
  static final Mat4 SUN_VIEW =
      Mat4.orthographic(-5, 5, -5, 5, 1, 20)
          .mul(Mat4.lookAt(SUN.mul(10), Vec3.ZERO, vec3(0, 1, 0)));

  private Shadows() {}

  /** With no fragment entry, it writes depth alone. */
  @Shader
  record Cast(Mat4 model) {
    @VertexEntry
    Vec4 vertex(Vertex in) {
      return SUN_VIEW.mul(model.mul(vec4(in.position(), 1)));
    }
  }

  @Shader
  record Receive(
      Camera camera, Mat4 model, Vec3 albedo, DepthTexture2D map, ComparisonSampler nearer) {
    record Varyings(@ClipPosition Vec4 clip, Vec3 world, Vec3 normal) {}

    @VertexEntry
    Varyings vertex(Vertex in) {
      Vec3 world = model.transformPoint(in.position());
      return new Varyings(camera.clip(world), world, model.transformDirection(in.normal()));
    }

    @FragmentEntry
    Vec4 fragment(Varyings in) {
      Vec3 normal = normalize(in.normal());
      Vec3 sun = Shading.glossy(albedo, normal, SUN, normalize(camera.eye().sub(in.world())));
      // Stepping off the surface keeps it from shadowing itself.
      float lit = sunlight(in.world().add(normal.mul(0.04f)));
      return Shading.display(
          sun.mul(vec3(1.3f, 1.1f, 0.85f)).mul(lit).add(albedo.mul(Shading.ambient(normal))));
    }

    /** Nine comparisons soften the edge. */
    private float sunlight(Vec3 world) {
      Vec3 seen = SUN_VIEW.transformPoint(world);
      Vec2 uv = seen.xy().mul(vec2(0.5f, -0.5f)).add(0.5f);
      float lit = 0;
      for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
          lit += map.sampleCompare(nearer, uv.add(vec2(x, y).div(MAP_SIZE)), seen.z());
        }
      }
      return lit / 9;
    }
  }

  enum Shape {
    CUBE,
    SPHERE,
    KNOT
  }

  record Thing(Shape shape, Mat4 model, Vec3 albedo) {}

  static List<Thing> scene(float seconds) {
    List<Thing> things = new ArrayList<>();
    things.add(
        new Thing(
            Shape.CUBE,
            place(vec3(0, -0.15f, 0), vec3(3.3f, 0.15f, 3.3f)),
            vec3(0.55f, 0.52f, 0.48f)));
    things.add(
        new Thing(
            Shape.KNOT,
            place(vec3(0, 1.5f, 0), Vec3.ONE).mul(Mat4.rotationY(0.5f * seconds)),
            vec3(0.75f, 0.12f, 0.05f)));
    for (int i = 0; i < 7; i++) {
      Vec3 foot = Mesh.around(i / 7f).mul(2.4f);
      float half = 0.3f + 0.18f * sin(seconds + 2 * i);
      things.add(
          new Thing(Shape.CUBE, place(foot.withY(half), vec3(0.2f, half, 0.2f)), vec3(0.7f)));
      things.add(
          new Thing(
              Shape.SPHERE,
              place(foot.withY(2 * half + 0.27f), vec3(0.27f)),
              Shading.palette(i / 7f)));
    }
    return things;
  }

  static Mat4 place(Vec3 centre, Vec3 halfSize) {
    return Mat4.translation(centre).mul(Mat4.scaling(halfSize));
  }

  static Camera camera(float seconds, float aspect) {
    return Camera.orbit(vec3(0, 0.1f, 0), 8.2f, 4.6f, 0.6f + 0.1f * seconds, aspect);
  }

  static void play(Gpu gpu, Window window, Function<Float, List<Thing>> scene) {
    Map<Shape, Mesh.OnGpu> meshes =
        Map.of(
            Shape.CUBE,
            Mesh.cube().upload(gpu),
            Shape.SPHERE,
            Mesh.sphere().upload(gpu),
            Shape.KNOT,
            Mesh.knot().upload(gpu));
    var map = gpu.depthTexture(MAP_SIZE, MAP_SIZE);
    var cast = Shadows_CastGpu.bind(gpu, Mat4.IDENTITY).pipeline(DrawState.OPAQUE.depthBias(2, 2));
    var receive =
        Shadows_ReceiveGpu.bind(
                gpu, camera(0, 1), Mat4.IDENTITY, Vec3.ONE, map, ComparisonSampler.LESS)
            .pipeline(DrawState.OPAQUE.cullBack());
    window
        .samples(4)
        .loop(
            frame -> {
              List<Thing> things = scene.apply(frame.seconds());
              gpu.render(
                  map.clear(),
                  pass -> {
                    for (Thing thing : things) {
                      Mesh.OnGpu mesh = meshes.get(thing.shape());
                      pass.draw(
                          cast.model(thing.model())
                              .vertex(mesh.vertices())
                              .indices(mesh.indices()));
                    }
                  });
              receive.camera(camera(frame.seconds(), frame.aspect()));
              gpu.render(
                  frame.clear(0.16f, 0.2f, 0.28f, 1),
                  frame.depth().clear(),
                  pass -> {
                    for (Thing thing : things) {
                      Mesh.OnGpu mesh = meshes.get(thing.shape());
                      receive.model(thing.model()).albedo(thing.albedo());
                      pass.draw(receive.vertex(mesh.vertices()).indices(mesh.indices()));
                    }
                  });
            });
  }

  public static void main(String[] args) throws IOException {
    Demo.show("shadows", 1, args, (gpu, window) -> play(gpu, window, Shadows::scene));
  }
}
