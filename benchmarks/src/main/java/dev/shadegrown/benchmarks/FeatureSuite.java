package dev.shadegrown.benchmarks;

import dev.shadegrown.Cpu;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuFormat;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Other calls that users make, at a usual size and at ten times that, to show how they grow. */
final class FeatureSuite {
  private FeatureSuite() {}

  static void run(Bench bench) {
    Gpu gpu = bench.gpu();
    for (int count : new int[] {100, bench.size(10_000_000, 1_000_000)}) {
      growth("gpu.run, items", count, n -> saxpy(n, shader -> gpu.run(shader, n)));
    }
    growth(
        "Gpu.open, a new pipeline and a run, times",
        1,
        n ->
            () -> {
              for (int i = 0; i < n; i++) {
                try (Gpu fresh = Gpu.open()) {
                  saxpy(1, shader -> fresh.run(shader, 1)).run();
                }
              }
            });
    CompileSuite.export();
    growth("Cpu.run, items", 1_000_000, n -> saxpy(n, shader -> Cpu.run(shader, n)));
    growth("Cpu.dispatch with 8 barriers, workgroups of 256", 10, FeatureSuite::sums);
    growth(
        "buffer, bind and dispatch, times",
        100,
        n ->
            () -> {
              for (int i = 0; i < n; i++) {
                try (var hashes = gpu.buffer(int[].class, 1)) {
                  Kernels_HashGpu.bind(gpu, hashes).run(1);
                }
              }
              gpu.finish();
            });
    textures(gpu);
    reads(gpu);
  }

  private static void textures(Gpu gpu) {
    growth(
        "an image up and down, pixels",
        2_000_000,
        n -> image(gpu, GpuFormat.RGBA8_UNORM, BufferedImage.TYPE_3BYTE_BGR, n));
    growth(
        "an indexed image through rgba16float, pixels",
        2_000_000,
        n -> image(gpu, GpuFormat.RGBA16_FLOAT, BufferedImage.TYPE_BYTE_INDEXED, n));
    growth("a PNG file saved and loaded, pixels", 500_000, n -> file(gpu, n));
    growth(
        "mip levels of an array texture, layers",
        20,
        n ->
            () -> {
              try (var stack = gpu.textures(GpuFormat.R16_FLOAT).mipmapped().of2DArray(64, 64, n)) {
                float[] ones = new float[64 * 64];
                Arrays.fill(ones, 1);
                stack.layer(n - 1).write(ones);
                stack.generateMipmaps();
                Bench.check(stack.level(6).readFloats()[n - 1] == 1, "mip levels");
              }
            });
  }

  private static Runnable image(Gpu gpu, GpuFormat<?> format, int type, int pixels) {
    BufferedImage image = new BufferedImage(2000, pixels / 2000, type);
    image.setRGB(7, 9, 0xff336699);
    return () -> {
      try (var texture = gpu.textures(format).of(image)) {
        Bench.check(texture.toImage().getRGB(7, 9) == 0xff336699, "images");
      }
    };
  }

  private static Runnable file(Gpu gpu, int pixels) {
    BufferedImage image = new BufferedImage(1000, pixels / 1000, BufferedImage.TYPE_INT_RGB);
    for (int i = 0; i < pixels; i++) {
      image.setRGB(i % 1000, i / 1000, (i % 1000 / 4) << 16 | (i / 4000 & 0xff) << 8 | i % 7);
    }
    return () -> {
      try (var saved = gpu.texture(image)) {
        Path file = Files.createTempFile("shadegrown", ".png");
        saved.save(file);
        try (var loaded = gpu.texture(file)) {
          Bench.check(Arrays.equals(loaded.read(), saved.read()), "image files");
        } finally {
          Files.delete(file);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  private static void reads(Gpu gpu) {
    try (var buffer = gpu.buffer(IntStream.range(0, 256).toArray())) {
      // One after the other, since the runtime adapts to how a program waits.
      double together = Bench.race(reads(buffer, true))[0];
      Bench.row(
          "16 reads under allOf", together, "joining each", Bench.race(reads(buffer, false))[0]);
    }
  }

  private static Runnable reads(GpuBuffer<int[]> buffer, boolean allOf) {
    return () -> {
      var reads = Stream.generate(buffer::readAsync).limit(16).toList();
      if (allOf) {
        CompletableFuture.allOf(reads.toArray(CompletableFuture<?>[]::new)).join();
      }
      reads.forEach(read -> Bench.check(read.join()[255] == 255, "reads"));
    };
  }

  private static Runnable sums(int workgroups) {
    var shader = new PortedKernels.Tree(new float[256 * workgroups], new float[workgroups]);
    Arrays.fill(shader.values(), 1);
    return () -> {
      shader.sums()[workgroups - 1] = 0;
      Cpu.dispatch(shader, workgroups);
      Bench.check(shader.sums()[workgroups - 1] == 256, "barriers");
    };
  }

  private static Runnable saxpy(int count, Consumer<Kernels.Saxpy> runner) {
    Kernels.Saxpy shader = new Kernels.Saxpy(1, new float[count], new float[count]);
    shader.x()[count - 1] = 1;
    return () -> {
      shader.y()[count - 1] = 0;
      runner.accept(shader);
      Bench.check(shader.y()[count - 1] == 1, "saxpy");
    };
  }

  private static void growth(String work, int size, IntFunction<Runnable> job) {
    double[] seconds = Bench.race(job.apply(size), job.apply(10 * size));
    Bench.row(work + ": " + size, seconds[0], "ten times as many", seconds[1]);
  }
}
