package dev.shadegrown.tests.runtime;

import com.sun.management.ThreadMXBean;
import dev.shadegrown.Sampler;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.RenderPass;
import dev.shadegrown.runtime.wgpu.Instance;
import dev.shadegrown.testkit.Command;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.function.Consumer;

/** Long loops that print what they used, in a JVM that does nothing else. */
final class SteadyLoops {
  private SteadyLoops() {}

  /** Takes the number of frames that create and close resources. */
  public static void main(String[] args) {
    int frames = Integer.parseInt(args[0]);
    Map<String, Long> before = Instance.get().objectCounts();
    try (Gpu gpu = Gpu.open()) {
      allocation(gpu);
    }
    try (Gpu gpu = Gpu.open()) {
      // How many staging buffers the frames need at once is a matter of timing, so make plenty
      // first.
      try (var stack = gpu.textures(GpuFormat.R8_UNORM).of2DArray(256, 256, 4)) {
        stack.read();
      }
      for (int half = 0; half < 3; half++) {
        for (int frame = 0; frame < (half == 0 ? 200 : frames / 2); frame++) {
          churn(gpu, frame);
        }
        gpu.finish();
        System.out.println("objects=" + Instance.get().objectCounts());
        System.out.println("resident=" + residentKib());
      }
      // Whatever is forgotten goes with the device.
      gpu.bundle(list -> list.draw(FlatGpu.bind(gpu, Vec4.ONE, 0).vertex(Flat.cover(gpu))));
      var _ = gpu.textures(GpuFormat.R8_UNORM).ofCube(4).face(1).readAsync();
    }
    System.out.println(
        "freed="
            + before.equals(Instance.get().objectCounts())
            + " "
            + Instance.get().objectCounts());
  }

  private static void churn(Gpu gpu, int frame) {
    try (var x = gpu.buffer(new float[1024]);
        var y = gpu.buffer(float[].class, 1024);
        var cover = Flat.cover(gpu);
        var picture = gpu.textures(GpuFormat.RGBA8_UNORM).mipmapped().of2D(2, 2);
        var target = gpu.texture(GpuFormat.RGBA8_UNORM, 16, 16);
        var bundle = gpu.bundle(list -> list.draw(FlatGpu.bind(gpu, Vec4.ONE, 0).vertex(cover)))) {
      SaxpyGpu.bind(gpu, frame, x, y).run(1024);
      picture.generateMipmaps();
      gpu.render(
          target.clear(),
          pass -> {
            pass.draw(bundle);
            pass.draw(
                TexturedGpu.bind(gpu, picture, Sampler.LINEAR.repeat(), 1)
                    .pipeline(DrawState.OPAQUE.cullFront())
                    .vertex()
                    .count(3));
          });
      if (frame % 50 == 0) {
        var _ = y.readAsync();
        gpu.run(new Saxpy(1, new float[frame % 7], new float[frame % 7]), 0);
      }
    }
  }

  private static void allocation(Gpu gpu) {
    float[] values = new float[50_000];
    GpuBuffer<float[]> x = gpu.buffer(values);
    GpuBuffer<float[]> y = gpu.buffer(values);
    float[] many = new float[3_000_000];
    GpuBuffer<float[]> large = gpu.buffer(many);
    SaxpyGpu saxpy = SaxpyGpu.bind(gpu, 1, x, y);
    Vec2[] corners = new Vec2[] {Vec2.ZERO, Vec2.ZERO, Vec2.ZERO};
    GpuBuffer<Vec2[]> first = gpu.buffer(corners);
    GpuBuffer<Vec2[]> second = gpu.buffer(corners);
    GpuBuffer<int[]> indices = gpu.buffer(new int[] {0, 1, 2});
    FlatGpu flat = FlatGpu.bind(gpu, Vec4.ONE, 0);
    var target = gpu.texture(GpuFormat.RGBA8_UNORM, 4, 4);
    var depth = gpu.depthTexture(4, 4);
    Consumer<RenderPass> scene =
        pass -> {
          pass.draw(flat.color(Vec4.ONE).vertex(first).indices(indices));
          pass.draw(flat.depth(0.5f).pipeline(DrawState.ADDITIVE).vertex(second).instances(2));
          pass.draw(flat.vertex(second));
        };
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    // The JVM itself allocates now and then, as when it specialises a method handle.
    for (int round = 0; round < 6; round++) {
      long start = threads.getCurrentThreadAllocatedBytes();
      for (int frame = 0; frame < 100; frame++) {
        first.write(corners);
        x.write(values);
        saxpy.a(frame).x(x).y(y).run(4).x(y).y(x).run(4);
        gpu.render(target.clear(0, 0, 0, 1), depth.clear(), scene);
        if (frame % 10 == 0) {
          large.write(many);
          gpu.finish();
        } else {
          gpu.flush();
        }
      }
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - start);
    }
    System.out.println("allocated=" + least);
  }

  static long residentKib() {
    String status =
        Command.of("ps", "-o", "rss=", "-p", ProcessHandle.current().pid()).run().succeeded().out();
    return Long.parseLong(status.strip());
  }
}
