package dev.shadegrown.benchmarks;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.parallel.Aggregate;
import dev.shadegrown.runtime.parallel.Parallel;
import java.util.Arrays;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The calls of {@link Parallel} beside parallel streams. Each side starts with the data in its own
 * memory, and leaves results there, unless they are a few numbers.
 */
final class StreamComparison {
  private static final int SMALL = 10_000;
  private static final int GROUPS = 1000;
  private static final int K = 100;
  private static final int STEPS = 100;

  private final Gpu gpu;
  private final int n;
  private final double[] doubles;
  private final long[] longs;

  private StreamComparison(Gpu gpu, int n) {
    this.gpu = gpu;
    this.n = n;
    SplittableRandom random = new SplittableRandom(n);
    doubles = random.doubles(n).toArray();
    longs = random.longs(n).toArray();
  }

  static void run(Bench bench) {
    for (int n : new int[] {SMALL, bench.size(1 << 24, 1 << 18)}) {
      StreamComparison suite = new StreamComparison(bench.gpu(), n);
      try (GpuBuffer<double[]> xs = bench.gpu().buffer(suite.doubles);
          GpuBuffer<long[]> ls = bench.gpu().buffer(suite.longs)) {
        suite.reductions(xs, ls);
        suite.inPlace(xs, ls);
        suite.filter(xs);
        suite.reduceByKey(xs);
        suite.topK(xs);
      }
    }
  }

  private void reductions(GpuBuffer<double[]> xs, GpuBuffer<long[]> ls) {
    Supplier<Double> sum = () -> DoubleStream.of(doubles).parallel().sum();
    Bench.check(isClose(Parallel.sum(gpu, xs), sum.get()), "sum of doubles");
    row("sum of doubles", () -> Parallel.sum(gpu, xs), ignoring(sum));
    same("sum of longs", () -> Parallel.sum(gpu, ls), () -> LongStream.of(longs).parallel().sum());
    same(
        "min of doubles",
        () -> Parallel.min(gpu, xs),
        () -> DoubleStream.of(doubles).parallel().min().orElseThrow());
    same(
        "argMin of doubles",
        () -> Parallel.argMin(gpu, xs),
        () -> indices().reduce((a, b) -> doubles[b] < doubles[a] ? b : a).orElseThrow());
    same(
        "argMax of longs",
        () -> Parallel.argMax(gpu, ls),
        () -> indices().reduce((a, b) -> longs[b] > longs[a] ? b : a).orElseThrow());
    try (GpuBuffer<double[]> total = gpu.buffer(double[].class, 1)) {
      row(
          STEPS + " sums of doubles left on the device",
          () -> IntStream.range(0, STEPS).forEach(_ -> Parallel.sum(gpu, xs, total)),
          () -> IntStream.range(0, STEPS).forEach(_ -> ignoring(sum).run()));
      Bench.check(isClose(total.read()[0], sum.get()), "sum on the device");
    }
  }

  /** Both sides first copy their input, since the work changes it. */
  private void inPlace(GpuBuffer<double[]> xs, GpuBuffer<long[]> ls) {
    double[] theirs = new double[n];
    try (GpuBuffer<double[]> ours = gpu.buffer(double[].class, n)) {
      Runnable ourCopy = () -> xs.copyTo(ours);
      Runnable theirCopy = () -> System.arraycopy(doubles, 0, theirs, 0, n);
      row(
          "prefixSum of doubles",
          then(ourCopy, () -> Parallel.prefixSum(gpu, ours)),
          then(theirCopy, () -> Arrays.parallelPrefix(theirs, Double::sum)));
      Bench.check(isClose(ours.read(n - 1, 1)[0], theirs[n - 1]), "prefixSum of doubles");
      row(
          "sort of doubles",
          then(ourCopy, () -> Parallel.sort(gpu, ours)),
          then(theirCopy, () -> Arrays.parallelSort(theirs)));
      Bench.check(Arrays.equals(ours.read(), theirs), "sort of doubles");
    }
    long[] sorted = new long[n];
    try (GpuBuffer<long[]> ours = gpu.buffer(long[].class, n)) {
      row(
          "sort of longs",
          then(() -> ls.copyTo(ours), () -> Parallel.sort(gpu, ours)),
          then(() -> System.arraycopy(longs, 0, sorted, 0, n), () -> Arrays.parallelSort(sorted)));
      Bench.check(Arrays.equals(ours.read(), sorted), "sort of longs");
    }
  }

  @Shader
  record LowerHalf(double[] xs, boolean[] keep) {
    @ComputeEntry
    void run(@Index int i) {
      keep[i] = xs[i] < 0.5;
    }
  }

  private void filter(GpuBuffer<double[]> xs) {
    Supplier<double[]> theirs =
        () -> DoubleStream.of(doubles).parallel().filter(x -> x < 0.5).toArray();
    try (GpuBuffer<boolean[]> keep = gpu.buffer(boolean[].class, n);
        GpuBuffer<double[]> kept = gpu.buffer(double[].class, n);
        GpuBuffer<int[]> count = gpu.buffer(int[].class, 1)) {
      var test = StreamComparison_LowerHalfGpu.bind(gpu, xs, keep);
      row(
          "filter of doubles",
          then(() -> test.run(n), () -> Parallel.filter(gpu, xs, keep, kept, count)),
          ignoring(theirs));
      Bench.check(Arrays.equals(kept.read(0, count.read()[0]), theirs.get()), "filter");
    }
  }

  private void reduceByKey(GpuBuffer<double[]> xs) {
    int[] keys = indices().map(i -> i < GROUPS ? i : Math.floorMod(longs[i], GROUPS)).toArray();
    Supplier<Map<Integer, Double>> theirs =
        () ->
            indices()
                .boxed()
                .collect(
                    Collectors.groupingBy(i -> keys[i], Collectors.summingDouble(i -> doubles[i])));
    try (GpuBuffer<int[]> ks = gpu.buffer(keys);
        GpuBuffer<int[]> distinct = gpu.buffer(int[].class, GROUPS);
        GpuBuffer<double[]> sums = gpu.buffer(double[].class, GROUPS);
        GpuBuffer<int[]> count = gpu.buffer(int[].class, 1)) {
      row(
          "reduceByKey of doubles in " + GROUPS + " groups",
          () -> Parallel.reduceByKey(gpu, ks, xs, Aggregate.SUM, distinct, sums, count),
          ignoring(theirs));
      double[] ours = sums.read();
      theirs.get().forEach((key, sum) -> Bench.check(isClose(ours[key], sum), "reduceByKey"));
    }
  }

  /** The stream keeps a heap for each thread, which is far quicker than sorting. */
  private void topK(GpuBuffer<double[]> xs) {
    same(
        "top " + K + " of doubles",
        () -> Parallel.topK(gpu, xs, K).values()[K - 1],
        () ->
            DoubleStream.of(doubles)
                .parallel()
                .collect(
                    PriorityQueue<Double>::new,
                    StreamComparison::offer,
                    (heap, other) -> other.forEach(x -> offer(heap, x)))
                .element());
  }

  private static void offer(PriorityQueue<Double> heap, double x) {
    if (heap.size() < K) {
      heap.add(x);
    } else if (x > heap.element()) {
      heap.remove();
      heap.add(x);
    }
  }

  private IntStream indices() {
    return IntStream.range(0, n).parallel();
  }

  private void same(String work, Supplier<Object> ours, Supplier<Object> theirs) {
    Bench.check(ours.get().equals(theirs.get()), work);
    row(work, ignoring(ours), ignoring(theirs));
  }

  private void row(String work, Runnable ours, Runnable theirs) {
    double[] seconds = Bench.race(then(ours, gpu::finish), theirs);
    Bench.row(work + ", " + n + " elements", seconds[0], "the JDK in parallel", seconds[1]);
  }

  private static Runnable ignoring(Supplier<?> result) {
    return () -> {
      var _ = result.get();
    };
  }

  private static Runnable then(Runnable first, Runnable second) {
    return () -> {
      first.run();
      second.run();
    };
  }

  private static boolean isClose(double a, double b) {
    return Math.abs(a / b - 1) < 1e-9;
  }
}
