package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.abs;
import static dev.shadegrown.Builtins.dot;
import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.mix;
import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.pack4x8unorm;
import static dev.shadegrown.Builtins.pow;
import static dev.shadegrown.Builtins.saturate;
import static dev.shadegrown.Builtins.sin;
import static dev.shadegrown.Builtins.unpack4x8unorm;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ClipPosition;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.PerInstance;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;
import dev.shadegrown.examples.Mesh.Vertex;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.Window;
import dev.shadegrown.std.Colors;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Order-independent transparency: fragments join a linked list for their pixel, with atomics, and a
 * second pass sorts each list and blends it. Shapes may pass through each other.
 */
public final class Transparency {
  static final Vec3 PAPER = vec3(0.92f, 0.9f, 0.85f);

  /** Room for this many fragments a pixel, on average; any more are left out. */
  private static final int ROOM = 3;

  private Transparency() {}

  record Glass(Vec3 centre, float scale, Vec3 tint) {}

  /** Links count from 1, so that a list of zeros is empty. */
  record Link(int color, float depth, int next) {}

  @Shader
  record Collect(
      Camera camera, int width, AtomicInteger used, AtomicIntegerArray heads, Link[] links) {
    record Varyings(@ClipPosition Vec4 clip, Vec3 toEye, Vec3 normal, Vec3 tint) {}

    @VertexEntry
    Varyings vertex(Vertex in, @PerInstance Glass glass) {
      Vec3 world = glass.centre().add(in.position().mul(glass.scale()));
      return new Varyings(camera.clip(world), camera.eye().sub(world), in.normal(), glass.tint());
    }

    @FragmentEntry
    void fragment(Varyings in) {
      int link = used.incrementAndGet();
      if (link <= links.length) {
        int next = heads.getAndSet(pixel(in.clip(), width), link);
        links[link - 1] = new Link(pack4x8unorm(color(in)), in.clip().z(), next);
      }
    }

    /** Glass looks thicker towards its rim. */
    static Vec4 color(Varyings in) {
      Vec3 normal = normalize(in.normal());
      Vec3 toEye = normalize(in.toEye());
      float rim = 1 - saturate(abs(dot(normal, toEye)));
      Vec3 shine = Shading.glossy(Vec3.ZERO, normal, normalize(vec3(-1, 2, 1)), toEye).mul(1.5f);
      return vec4(in.tint().add(shine), 0.3f + 0.6f * rim * rim + shine.x());
    }
  }

  @Shader
  record Compose(int width, int[] heads, Link[] links) {
    @VertexEntry
    Corner vertex(@VertexIndex int index) {
      return Corner.of(index);
    }

    @FragmentEntry
    Vec4 fragment(Corner in) {
      int[] farToNear = new int[24];
      int count = 0;
      int link = heads[pixel(in.clip(), width)] - 1;
      for (; link >= 0 && count < farToNear.length; link = links[link].next() - 1) {
        int slot = count++;
        for (; slot > 0 && links[farToNear[slot - 1]].depth() < links[link].depth(); slot--) {
          farToNear[slot] = farToNear[slot - 1];
        }
        farToNear[slot] = link;
      }
      Vec3 color = PAPER;
      for (int i = 0; i < count; i++) {
        Vec4 layer = unpack4x8unorm(links[farToNear[i]].color());
        color = mix(color, layer.rgb(), layer.a());
      }
      return vec4(Colors.linearToSrgb(color), 1);
    }
  }

  static int pixel(Vec4 fragCoord, int width) {
    return dot(ivec2(fragCoord.xy()), ivec2(1, width));
  }

  static Glass[] bubbles() {
    Glass[] bubbles = new Glass[7];
    Arrays.setAll(
        bubbles,
        i ->
            new Glass(
                Mesh.around(i / 7f).mul(1.3f).withY(0.2f * sin(2.7f * i)),
                0.95f,
                pow(Shading.palette(i / 7f), 1.5f)));
    return bubbles;
  }

  static Camera camera(float seconds, float aspect) {
    return Camera.orbit(vec3(0, -0.15f, 0), 5, 2.9f, 0.3f * seconds, aspect);
  }

  static void play(Gpu gpu, Window window, Glass[] scene) {
    Mesh.OnGpu sphere = Mesh.sphere().upload(gpu);
    GpuBuffer<Glass[]> glasses = gpu.buffer(scene);
    GpuBuffer<int[]> used = gpu.buffer(new int[1]);
    var heads = window.sized((width, height) -> gpu.buffer(int[].class, width * height));
    var links = window.sized((width, height) -> gpu.buffer(Link[].class, ROOM * width * height));
    window.loop(
        frame -> {
          used.clear();
          heads.get().clear();
          var collect =
              Transparency_CollectGpu.bind(
                      gpu,
                      camera(frame.seconds(), frame.aspect()),
                      frame.width(),
                      used,
                      heads.get(),
                      links.get())
                  .pipeline(DrawState.OPAQUE.depthWrite(false));
          // The depth target only gives the pass its size.
          gpu.render(
              frame.depth().clear(),
              pass ->
                  pass.draw(collect.vertex(sphere.vertices(), glasses).indices(sphere.indices())));
          var compose =
              Transparency_ComposeGpu.bind(gpu, frame.width(), heads.get(), links.get())
                  .pipeline(DrawState.OPAQUE);
          gpu.render(frame.clear(0, 0, 0, 1), pass -> pass.draw(compose.vertex().count(3)));
        });
  }

  public static void main(String[] args) throws IOException {
    Demo.show("transparency", 1, args, (gpu, window) -> play(gpu, window, bubbles()));
  }
}
