package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.dot;
import static dev.shadegrown.Builtins.max;
import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.vec3;

import dev.shadegrown.ClipPosition;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Mat4;
import dev.shadegrown.PerInstance;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.examples.Mesh.Vertex;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.Key;
import dev.shadegrown.runtime.Window;
import dev.shadegrown.std.Rng;
import java.io.IOException;

/** Thousands of cubes in one draw, with four samples a pixel. Holding the space bar takes one. */
public final class Instancing {
  private Instancing() {}

  record Cube(Vec3 home, float size, Vec3 axis, float hue) {}

  @Shader
  record Tumble(Camera camera, float time) {
    record Varyings(@ClipPosition Vec4 clip, Vec4 color) {}

    @VertexEntry
    Varyings vertex(Vertex in, @PerInstance Cube cube) {
      Mat4 spin = Mat4.rotation(cube.axis(), time + 40 * cube.hue());
      Vec3 world = cube.home().add(spin.transformPoint(in.position().mul(cube.size())));
      Vec3 normal = spin.transformDirection(in.normal());
      Vec3 light =
          Shading.ambient(normal).add(1.3f * max(dot(normal, normalize(vec3(-1, 2, 1))), 0));
      return new Varyings(
          camera.clip(world), Shading.display(Shading.palette(cube.hue()).mul(light)));
    }

    @FragmentEntry
    Vec4 fragment(Varyings in) {
      return in.color();
    }
  }

  /** A ring of twisted strands. */
  static Cube[] ring(int count) {
    Rng rng = new Rng(11);
    Cube[] cubes = new Cube[count];
    for (int i = 0; i < count; i++) {
      float turn = (float) i / count;
      Vec3 twist = Mesh.around(3 * turn + i % 3 / 3f).mul(0.55f);
      Vec3 home =
          Mesh.around(turn).mul(2.6f + twist.x()).withY(twist.z()).add(rng.inSphere().mul(0.17f));
      cubes[i] =
          new Cube(home, rng.nextFloat(0.02f, 0.06f), rng.onSphere(), turn + 0.04f * (i % 3));
    }
    return cubes;
  }

  static Camera camera(float seconds, float aspect) {
    return Camera.orbit(vec3(0, -0.65f, 0), 6.2f, 4.6f, 0.1f * seconds, aspect);
  }

  static void play(Gpu gpu, Window window, Cube[] scene) {
    Mesh.OnGpu mesh = Mesh.cube().upload(gpu);
    GpuBuffer<Cube[]> cubes = gpu.buffer(scene);
    window
        .samples(4)
        .loop(
            frame -> {
              var tumble =
                  Instancing_TumbleGpu.bind(
                          gpu, camera(frame.seconds(), frame.aspect()), frame.seconds())
                      .pipeline(DrawState.OPAQUE.cullBack());
              gpu.render(
                  frame.clear(0.06f, 0.06f, 0.09f, 1),
                  frame.depth().clear(),
                  pass -> pass.draw(tumble.vertex(mesh.vertices(), cubes).indices(mesh.indices())));
              window.samples(frame.isDown(Key.SPACE) ? 1 : 4);
            });
  }

  public static void main(String[] args) throws IOException {
    Demo.show("instancing", 1, args, (gpu, window) -> play(gpu, window, ring(4000)));
  }
}
