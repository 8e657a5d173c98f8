package dev.shadegrown.benchmarks;

import static dev.shadegrown.examples.PageRank.DAMPING;

import dev.shadegrown.examples.ConjugateGradients;
import dev.shadegrown.examples.GroupBy;
import dev.shadegrown.examples.KMeans;
import dev.shadegrown.examples.PageRank;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The examples' sequential programs, rewritten by hand so that parallel streams can run them. */
final class StreamPrograms {
  private static final VarHandle DOUBLES = MethodHandles.arrayElementVarHandle(double[].class);

  private StreamPrograms() {}

  private static IntStream upTo(int count) {
    return IntStream.range(0, count).parallel();
  }

  /** Each task has sums of its own, whose last column is the count. */
  static double[][] kMeans(double[][] points, int k, int rounds) {
    int width = points[0].length;
    double[][] centres = KMeans.firstOf(points, k);
    for (int round = 0; round < rounds; round++) {
      double[][] sums =
          upTo(points.length)
              .collect(
                  () -> new double[k][width + 1],
                  (own, i) -> {
                    double[] sum = own[KMeans.nearest(points[i], centres)];
                    sum[width]++;
                    add(sum, points[i]);
                  },
                  (own, other) -> IntStream.range(0, k).forEach(c -> add(own[c], other[c])));
      for (int c = 0; c < k; c++) {
        for (int d = 0; d < width && sums[c][width] > 0; d++) {
          centres[c][d] = sums[c][d] / sums[c][width];
        }
      }
    }
    return centres;
  }

  private static void add(double[] to, double[] from) {
    for (int d = 0; d < from.length; d++) {
      to[d] += from[d];
    }
  }

  /** There are too many slots for a copy in each task, so the sums are atomic. */
  static double[] pageRank(int[][] links, int rounds) {
    double[] rank = PageRank.even(links.length);
    for (int round = 0; round < rounds; round++) {
      double[] received = new double[links.length];
      double unlinked =
          upTo(links.length)
              .mapToDouble(
                  page -> {
                    for (int target : links[page]) {
                      DOUBLES.getAndAdd(received, target, rank[page] / links[page].length);
                    }
                    return links[page].length == 0 ? rank[page] : 0;
                  })
              .sum();
      double base = (1 - DAMPING + DAMPING * unlinked) / rank.length;
      Arrays.parallelSetAll(rank, page -> base + DAMPING * received[page]);
    }
    return rank;
  }

  static double[] conjugateGradients(ConjugateGradients.Matrix a, double[] b, int steps) {
    double[] x = new double[b.length];
    double[] r = b.clone();
    double[] p = b.clone();
    double[] q = new double[b.length];
    double residual = ConjugateGradients.squares(b);
    for (int step = 0; step < steps && residual > 0; step++) {
      double alpha =
          residual
              / upTo(b.length)
                  .mapToDouble(
                      i -> {
                        double sum = 0;
                        for (int k = a.starts()[i]; k < a.starts()[i + 1]; k++) {
                          sum += a.values()[k] * p[a.columns()[k]];
                        }
                        q[i] = sum;
                        return p[i] * sum;
                      })
                  .sum();
      double next =
          upTo(b.length)
              .mapToDouble(
                  i -> {
                    x[i] += alpha * p[i];
                    r[i] -= alpha * q[i];
                    return r[i] * r[i];
                  })
              .sum();
      double beta = next / residual;
      residual = next;
      Arrays.parallelSetAll(p, i -> r[i] + beta * p[i]);
    }
    return x;
  }

  static GroupBy.Totals[] groupBy(GroupBy.Query table) {
    return upTo(table.shop().length)
        .collect(
            table::cleared,
            GroupBy.Query::run,
            (own, other) -> {
              for (int shop = 0; shop < own.totals().length; shop++) {
                GroupBy.Totals to = own.totals()[shop];
                GroupBy.Totals from = other.totals()[shop];
                to.sales += from.sales;
                to.items += from.items;
                to.revenue += from.revenue;
                to.dearest = Math.max(to.dearest, from.dearest);
              }
            })
        .totals();
  }
}
