package dev.shadegrown.benchmarks;

import dev.shadegrown.examples.ConjugateGradients;
import dev.shadegrown.examples.GroupBy;
import dev.shadegrown.examples.KMeans;
import dev.shadegrown.examples.PageRank;
import dev.shadegrown.runtime.Gpu;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Whole programs from the examples, from heap to heap, beside {@link StreamPrograms}. */
final class ProgramSuite {
  private ProgramSuite() {}

  static void run(Bench bench) {
    Gpu gpu = bench.gpu();
    for (int n : new int[] {10_000, bench.size(1 << 20, 1 << 16)}) {
      double[][] points = KMeans.sample(n, 16, 64);
      compare(
          "k-means, 20 rounds, 64 centres, " + n + " points of 16 doubles",
          () -> flat(KMeans.onGpu(gpu, points, 64, 20)),
          () -> flat(StreamPrograms.kMeans(points, 64, 20)));
      int[][] links = PageRank.sample(n);
      compare(
          "PageRank, 20 rounds, " + n + " pages",
          () -> PageRank.onGpu(gpu, links, 20),
          () -> StreamPrograms.pageRank(links, 20));
      int side = (int) Math.sqrt(n);
      var matrix = ConjugateGradients.laplacian(side);
      double[] b = new SplittableRandom(1).doubles((long) side * side).toArray();
      compare(
          "conjugate gradients, 100 steps, " + n + " rows",
          () -> ConjugateGradients.onGpu(gpu, matrix, b, 100),
          () -> StreamPrograms.conjugateGradients(matrix, b, 100));
      GroupBy.Query table = GroupBy.sample(16 * n, 100);
      compare(
          "group-by, 100 groups, " + 16 * n + " rows",
          () -> {
            GroupBy.Query query = table.cleared();
            gpu.run(query, table.shop().length);
            return flat(query.totals());
          },
          () -> flat(StreamPrograms.groupBy(table)));
    }
  }

  private static double[] flat(double[][] rows) {
    return Arrays.stream(rows).flatMapToDouble(DoubleStream::of).toArray();
  }

  private static double[] flat(GroupBy.Totals[] totals) {
    return Arrays.stream(totals)
        .flatMapToDouble(t -> DoubleStream.of(t.sales, (double) t.items, t.revenue, t.dearest))
        .toArray();
  }

  private static void compare(String work, Supplier<double[]> ours, Supplier<double[]> stream) {
    double[][] results = new double[2][];
    double[] seconds = Bench.race(() -> results[0] = ours.get(), () -> results[1] = stream.get());
    Bench.check(
        IntStream.range(0, results[1].length)
            .allMatch(
                i -> Math.abs(results[0][i] - results[1][i]) <= 1e-6 * Math.abs(results[1][i])),
        work);
    Bench.row(work, seconds[0], "parallel stream", seconds[1]);
  }
}
