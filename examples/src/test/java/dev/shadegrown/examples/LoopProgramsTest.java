package dev.shadegrown.examples;

import static com.google.common.truth.Truth.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Programs whose loop bodies moved into shaders give the sequential program's answer. */
final class LoopProgramsTest extends OnGpu {
  private static void assertClose(double[] actual, double[] expected, double tolerance) {
    assertThat(actual).usingTolerance(tolerance).containsExactly(expected).inOrder();
  }

  @Test
  void kMeans() {
    double[][] points = KMeans.sample(5003, 3, 7);
    double[][] expected = KMeans.onJvm(points, 7, 5);
    double[][] centres = KMeans.onGpu(gpu, points, 7, 5);
    for (int c = 0; c < 7; c++) {
      assertClose(centres[c], expected[c], 1e-11);
      assertThat(centres[c][0]).isWithin(0.2).of(5 * c);
    }
  }

  @Test
  void pageRank() {
    int[][] links = PageRank.sample(3001);
    double[] rank = PageRank.onGpu(gpu, links, 10);
    assertClose(rank, PageRank.onJvm(links, 10), 1e-15);
    assertThat(Arrays.stream(rank).sum()).isWithin(1e-12).of(1);
  }

  @Test
  void conjugateGradients() {
    var matrix = ConjugateGradients.laplacian(31);
    double[] heat = new double[31 * 31];
    Arrays.fill(heat, 1.0 / 32 / 32);
    double[] x = ConjugateGradients.onGpu(gpu, matrix, heat, 80);
    assertClose(x, ConjugateGradients.onJvm(matrix, heat, 80), 1e-12);
    // The continuous problem's answer, from its Fourier series.
    assertThat(x[x.length / 2]).isWithin(1e-4).of(0.07367);
  }

  @Test
  void groupBy() {
    int rows = 50_001;
    GroupBy.Query query = GroupBy.sample(rows, 37);
    GroupBy.Query loop = query.cleared();
    gpu.run(query, rows);
    for (int row = 0; row < rows; row++) {
      loop.run(row);
    }
    for (int shop = 0; shop < 37; shop++) {
      GroupBy.Totals actual = query.totals()[shop];
      GroupBy.Totals expected = loop.totals()[shop];
      assertThat(actual.sales).isEqualTo(expected.sales);
      assertThat(actual.items).isEqualTo(expected.items);
      assertThat(actual.revenue).isWithin(1e-6).of(expected.revenue);
      assertThat(actual.dearest).isEqualTo(expected.dearest);
    }
  }
}
