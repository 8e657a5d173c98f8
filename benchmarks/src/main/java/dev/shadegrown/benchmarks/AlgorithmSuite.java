package dev.shadegrown.benchmarks;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.parallel.Parallel;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Streaming, reduce, prefix sum and sort, against PyTorch as the practical limit. */
final class AlgorithmSuite {
  private static final int REPEATS = 20;

  private AlgorithmSuite() {}

  static void run(Bench bench) {
    Gpu gpu = bench.gpu();
    int n = bench.size(1 << 27, 1 << 19);
    Map<String, Double> torch = Resources.python("torch", n);
    BiConsumer<String, Double> row =
        (name, seconds) -> {
          Double theirs = torch.get(name.split(" ", -1)[0]);
          Bench.row(
              name + " of " + n,
              Bench.time(seconds),
              "PyTorch",
              theirs == null ? "" : Bench.time(theirs),
              theirs == null ? Double.NaN : theirs / seconds);
        };
    float[] values = Bench.floats(n);
    double total = IntStream.range(0, n).mapToDouble(i -> values[i]).sum();
    try (var x = gpu.buffer(values);
        var y = gpu.buffer(values)) {
      Parallel.prefixSum(gpu, y);
      Bench.check(Math.abs(y.read(n - 1, 1)[0] / total - 1) < 1e-4, "scan");
      y.clear();
      row.accept("scan", repeated(gpu, () -> Parallel.prefixSum(gpu, y)));
      var saxpy = Kernels_SaxpyGpu.bind(gpu, 0.5f, x, y);
      saxpy.run(n);
      Bench.check(y.read(n - 1, 1)[0] == 0.5f * values[n - 1], "saxpy");
      row.accept("saxpy", repeated(gpu, () -> saxpy.run(n)));
      Runnable sum = () -> Bench.check(Math.abs(Parallel.sum(gpu, x) / total - 1) < 1e-4, "sum");
      row.accept("sum", repeated(gpu, sum));
    }
    sort(bench, n, row);
    StreamComparison.run(bench);
  }

  private static double repeated(Gpu gpu, Runnable work) {
    return Bench.race(
            () -> {
              for (int i = 0; i < REPEATS; i++) {
                work.run();
              }
              gpu.finish();
            })[0]
        / REPEATS;
  }

  private static void sort(Bench bench, int n, BiConsumer<String, Double> row) {
    Gpu gpu = bench.gpu();
    Baseline c = bench.c();
    int[] keys = new Random(3).ints(n).toArray();
    MemorySegment steps = Baseline.allocate(32L * 32 * Baseline.SLOT);
    int count = 0;
    for (int size = 512; size <= n; size *= 2) {
      for (int gap = size / 2; gap >= 256; gap /= 2) {
        MemorySegment.copy(
            new int[] {size, gap}, 0, steps, JAVA_INT, (long) count++ * Baseline.SLOT, 2);
      }
    }
    int passes = count;
    MemorySegment theirs = c.buffer(MemorySegment.ofArray(keys));
    MemorySegment bitonic = c.kernel("bitonic", List.of(c.buffer(steps), theirs), 8);
    try (GpuBuffer<int[]> unsorted = gpu.buffer(keys);
        GpuBuffer<int[]> ours = gpu.buffer(int[].class, n)) {
      // A bitonic sort does the same work on sorted keys; ours gets fresh ones, and pays for the
      // copy.
      double[] seconds =
          Bench.race(
              () -> {
                unsorted.copyTo(ours);
                Parallel.sort(gpu, ours);
                gpu.finish();
              },
              () -> c.call("run_kernel", bitonic, 1024, n / 512 / 1024, passes));
      Arrays.parallelSort(keys);
      Bench.check(
          Arrays.equals(ours.read(), keys)
              && c.read(theirs, 4L * n).mismatch(MemorySegment.ofArray(keys)) < 0,
          "sort");
      row.accept("sort", seconds[0]);
      Bench.row("sort of " + n, seconds[0], "a bitonic sort in WGSL", seconds[1]);
      row.accept("sort with values", sortPairs(gpu, unsorted, ours));
    }
    c.call("release_job", bitonic);
    c.call("release", theirs);
  }

  /** As PyTorch sorts: it also returns where each key was. */
  private static double sortPairs(Gpu gpu, GpuBuffer<int[]> unsorted, GpuBuffer<int[]> keys) {
    try (GpuBuffer<int[]> places = gpu.buffer(IntStream.range(0, keys.length()).toArray());
        GpuBuffer<int[]> values = gpu.buffer(int[].class, keys.length())) {
      double seconds =
          Bench.race(
              () -> {
                unsorted.copyTo(keys);
                places.copyTo(values);
                Parallel.sort(gpu, keys, values);
                gpu.finish();
              })[0];
      int middle = keys.length() / 2;
      Bench.check(
          unsorted.read(values.read(middle, 1)[0], 1)[0] == keys.read(middle, 1)[0],
          "sort with values");
      return seconds;
    }
  }
}
