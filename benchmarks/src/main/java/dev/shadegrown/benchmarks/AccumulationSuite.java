package dev.shadegrown.benchmarks;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.parallel.Parallel;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Plain updates of shared slots, beside the best that a user could write instead. */
final class AccumulationSuite {
  private static final int REPEATS = 10;

  private AccumulationSuite() {}

  @Shader
  record Sum(float[] x, float[] total) {
    @ComputeEntry
    void run(@Index int i) {
      total[0] += x[i];
    }
  }

  @Shader
  record DoubleSum(float[] x, double[] total) {
    @ComputeEntry
    void run(@Index int i) {
      total[0] += x[i];
    }
  }

  @Shader
  record Count(int[] keys, int[] counts) {
    @ComputeEntry
    void run(@Index int i) {
      counts[keys[i]]++;
    }
  }

  @Shader
  record Group(int[] keys, float[] x, float[] sums) {
    @ComputeEntry
    void run(@Index int i) {
      sums[keys[i]] += x[i];
    }
  }

  @Shader
  record DoubleGroup(int[] keys, float[] x, double[] sums) {
    @ComputeEntry
    void run(@Index int i) {
      sums[keys[i]] += x[i];
    }
  }

  /** Whether these slots are an item's own depends on the dispatch. */
  @Shader
  record Product(int n, float[] a, float[] b, float[] c) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      for (int k = 0; k < n; k++) {
        c[p.y() * n + p.x()] += a[p.y() * n + k] * b[k * n + p.x()];
      }
    }
  }

  /** The same, with a test that settles it at compile time. */
  @Shader
  record GuardedProduct(int n, float[] a, float[] b, float[] c) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      for (int k = 0; k < n && p.x() < n; k++) {
        c[p.y() * n + p.x()] += a[p.y() * n + k] * b[k * n + p.x()];
      }
    }
  }

  static void run(Bench bench) {
    for (int n : new int[] {10_000, bench.size(1 << 27, 1 << 22)}) {
      sums(bench.gpu(), n);
    }
    groups(bench.gpu(), 10_000, 256);
    for (int slots : new int[] {8, 256, 1024, 1 << 20}) {
      groups(bench.gpu(), bench.size(1 << 24, 1 << 20), slots);
    }
    products(bench.gpu(), bench.size(1024, 128));
  }

  private static void sums(Gpu gpu, int n) {
    float[] values = Bench.floats(n);
    Runnable stream = () -> Bench.check(total(values) > 0, "stream");
    double expected = total(values);
    try (var x = gpu.buffer(values);
        var floats = gpu.buffer(float[].class, 1);
        var doubles = gpu.buffer(double[].class, 1)) {
      var sum = AccumulationSuite_SumGpu.bind(gpu, x, floats);
      var doubleSum = AccumulationSuite_DoubleSumGpu.bind(gpu, x, doubles);
      double[] seconds =
          Bench.race(
              () -> {
                floats.clear();
                sum.run(n);
                Bench.check(Math.abs(floats.read()[0] / expected - 1) < 1e-4, "float sum");
              },
              () -> {
                doubles.clear();
                doubleSum.run(n);
                Bench.check(Math.abs(doubles.read()[0] / expected - 1) < 1e-12, "double sum");
              },
              () -> Bench.check(Math.abs(Parallel.sum(gpu, x) / expected - 1) < 1e-4, "sum"),
              stream);
      Bench.row(n + " floats into one float, read", seconds[0], "Parallel.sum", seconds[2]);
      Bench.row("", seconds[0], "a parallel stream", seconds[3]);
      Bench.row(n + " floats into one double, read", seconds[1], "Parallel.sum", seconds[2]);
    }
  }

  private static double total(float[] values) {
    return IntStream.range(0, values.length).parallel().mapToDouble(i -> values[i]).sum();
  }

  /** A stream's way: each thread fills an array of its own, and those are added up. */
  private static double[] groupByStream(int[] keys, float[] values, int slots) {
    return IntStream.range(0, keys.length)
        .parallel()
        .collect(
            () -> new double[slots],
            (sums, i) -> sums[keys[i]] += values[i],
            (sums, others) -> Arrays.setAll(sums, k -> sums[k] + others[k]));
  }

  private static void groups(Gpu gpu, int n, int slots) {
    int[] hostKeys = new SplittableRandom(slots).ints(n, 0, slots).toArray();
    float[] values = Bench.floats(n);
    int slot = hostKeys[0];
    double expected = groupByStream(hostKeys, values, slots)[slot];
    try (var keys = gpu.buffer(hostKeys);
        var x = gpu.buffer(values);
        var counts = gpu.buffer(int[].class, slots);
        var floats = gpu.buffer(float[].class, slots);
        var doubles = gpu.buffer(double[].class, slots)) {
      List<IntConsumer> kernels =
          List.of(
              AccumulationSuite_CountGpu.bind(gpu, keys, counts)::run,
              AccumulationSuite_GroupGpu.bind(gpu, keys, x, floats)::run,
              AccumulationSuite_DoubleGroupGpu.bind(gpu, keys, x, doubles)::run);
      kernels.forEach(kernel -> kernel.accept(n));
      Bench.check(
          counts.read()[slot] == Arrays.stream(hostKeys).filter(key -> key == slot).count(),
          "counts");
      Bench.check(Math.abs(floats.read()[slot] / expected - 1) < 1e-4, "float groups");
      Bench.check(Math.abs(doubles.read()[slot] / expected - 1) < 1e-12, "double groups");
      double[] seconds =
          Bench.race(
              repeated(gpu, () -> kernels.get(0).accept(n)),
              repeated(gpu, () -> kernels.get(1).accept(n)),
              repeated(gpu, () -> kernels.get(2).accept(n)),
              () -> Bench.check(groupByStream(hostKeys, values, slots)[slot] > 0, "stream"));
      List<String> kinds = List.of("int counts", "float sums", "double sums");
      for (int i = 0; i < kinds.size(); i++) {
        String work = n + " values into " + slots + " " + kinds.get(i);
        Bench.row(work, seconds[i] / REPEATS, "a parallel stream", seconds[3]);
      }
    }
  }

  private static void products(Gpu gpu, int n) {
    try (var a = gpu.buffer(Bench.floats(n * n));
        var first = gpu.buffer(float[].class, n * n);
        var second = gpu.buffer(float[].class, n * n)) {
      var plain = AccumulationSuite_ProductGpu.bind(gpu, n, a, a, first);
      var guarded = AccumulationSuite_GuardedProductGpu.bind(gpu, n, a, a, second);
      plain.run(n, n);
      guarded.run(n, n);
      Bench.check(Math.abs(first.read()[n + 1] / second.read()[n + 1] - 1) < 1e-4, "product");
      double[] seconds =
          Bench.race(repeated(gpu, () -> plain.run(n, n)), repeated(gpu, () -> guarded.run(n, n)));
      Bench.row(
          "product by +=, " + n + " squared",
          seconds[0] / REPEATS,
          "the same, own at compile time",
          seconds[1] / REPEATS);
    }
  }

  private static Runnable repeated(Gpu gpu, Runnable work) {
    return () -> {
      for (int i = 0; i < REPEATS; i++) {
        work.run();
      }
      gpu.finish();
    };
  }
}
