package dev.shadegrown.benchmarks;

import dev.shadegrown.Cpu;
import dev.shadegrown.runtime.Gpu;
import java.awt.image.BufferedImage;
import java.util.function.Consumer;
import java.util.function.IntFunction;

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
    growth(
        "an image up and down, pixels",
        2_000_000,
        n -> {
          BufferedImage image = new BufferedImage(2000, n / 2000, BufferedImage.TYPE_3BYTE_BGR);
          image.setRGB(7, 9, 0xff123456);
          return () -> {
            try (var texture = gpu.texture(image)) {
              Bench.check(texture.toImage().getRGB(7, 9) == 0xff123456, "images");
            }
          };
        });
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
