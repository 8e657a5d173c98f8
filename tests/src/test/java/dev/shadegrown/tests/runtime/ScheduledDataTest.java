package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.Builtins;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.LocalId;
import dev.shadegrown.Shader;
import dev.shadegrown.Workgroup;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Schedules on slices, on one array given twice, on bad indices, and with changing numbers. */
@Isolated
final class ScheduledDataTest {
  @Shader
  record Product(int n, int[] a, int[] c) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      for (int k = 0; k < n; k++) {
        c[p.y() * n + p.x()] += a[p.y() * n + k] * a[k * n + p.x()];
      }
    }
  }

  @Shader
  record Totals(int n, double[] in, double[] out) {
    @ComputeEntry
    void run(@Index int i) {
      double total = 0;
      for (int k = 0; k < n; k++) {
        total += in[i * n + k];
        out[i * n + k] = total;
      }
    }
  }

  @Shader
  record Weighted(int n, int[] weights, int[] in, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      int sum = in[i];
      for (int k = 0; k < n; k++) {
        sum += weights[i * n + k];
      }
      out[i] = sum;
    }
  }

  @Shader
  record Sparse(int[] starts, int[] columns, int[] x, int[] y) {
    @ComputeEntry
    void run(@Index int i) {
      for (int k = starts[i]; k < starts[i + 1]; k++) {
        y[i] += x[columns[k]];
      }
    }
  }

  @Shader
  record Nearest(int[][] points, int[][] centres, int n, int[] counts) {
    @ComputeEntry
    void run(@Index int i) {
      int best = 0;
      int least = Integer.MAX_VALUE;
      for (int c = 0; c < centres.length; c++) {
        int distance = distance(points[i], centres[c]);
        for (int d = 0; d < n; d++) {
          distance += centres[c][d];
        }
        if (distance < least) {
          least = distance;
          best = c;
        }
      }
      counts[best]++;
    }

    static int distance(int[] a, int[] b) {
      int sum = 0;
      for (int d = 0; d < a.length; d++) {
        sum += Math.abs(a[d] - b[d]);
      }
      return sum;
    }
  }

  @Test
  void innerLoopsOfPlainCodeAreRightAtEveryLength() {
    Random random = new Random(1);
    int[][] centres = new int[19][];
    Arrays.setAll(centres, _ -> random.ints(70, 0, 100).toArray());
    // The points' shortest and longest rows, and the other bound. The last reads past a centre.
    int[][] cases = {{16, 16, 3}, {0, 0, -5}, {64, 64, 65}, {5, 9, 0}, {71, 71, 1}, {3, 3, 71}};
    for (int[] lengths : cases) {
      int[][] points = new int[500][];
      Arrays.setAll(
          points, _ -> random.ints(random.nextInt(lengths[0], lengths[1] + 1), 0, 100).toArray());
      Nearest expected = new Nearest(points, centres, lengths[2], new int[19]);
      Nearest actual = new Nearest(points, centres, lengths[2], new int[19]);
      String log =
          ForcedSchedule.run(
              "PLAIN",
              true,
              gpu -> {
                if (lengths[0] > 70 || lengths[2] > 70) {
                  assertThat(
                          assertThrows(IndexOutOfBoundsException.class, () -> gpu.run(actual, 500)))
                      .hasMessageThat()
                      .contains("Index 70 out of bounds for length 70");
                } else {
                  gpu.run(actual, 500);
                  Cpu.run(expected, 500);
                  assertThat(actual.counts()).isEqualTo(expected.counts());
                }
              });
      assertThat(log).contains("specialised");
    }
  }

  @Shader
  record Divide(int divisor, long modulus, long[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] = (i - 50) / divisor + (i - 50) * 0x123456789L % modulus;
    }
  }

  @Shader
  record ByHand(int shift, int[] out) {
    @ComputeEntry(workgroupSize = 16)
    void run(@LocalId int lane, @Workgroup(68) int[] line, @Workgroup({4, 8}) int[][] rows) {
      int[] sums = new int[4];
      for (int round = 0; round < shift; round++) {
        for (int k = 0; k < 4; k++) {
          line[k * 16 + lane] = (k * 16 + lane) * (round + 3);
        }
        rows[lane / 4][lane % 4 * 2] += lane + 1;
        Builtins.workgroupBarrier();
        int at = 4 * lane;
        for (int k = 0; k < 4; k++) {
          sums[k] = sums[k] * 3 + line[at + k] + line[lane + shift] + rows[lane % 4][k];
          sums[k] += line[at + k + 1] * rows[round % 4][4 + k];
        }
        at = 4 * (15 - lane);
        sums[0] += line[at + 1] - line[at + 2];
        Builtins.workgroupBarrier();
        line[at + 1]++;
        sums[1] += line[at] * line[at + 1] + line[at + 3];
        Builtins.workgroupBarrier();
      }
      for (int k = 0; k < 4; k++) {
        out[4 * lane + k] = sums[k];
      }
    }
  }

  @Test
  void mergedLoadsSeeEveryStore() {
    ByHand expected = new ByHand(3, new int[64]);
    ByHand actual = new ByHand(3, new int[64]);
    Cpu.dispatch(expected, 1);
    ForcedSchedule.run("MERGED_LOADS", false, gpu -> gpu.dispatch(actual, 1));
    assertThat(actual.out()).isEqualTo(expected.out());
  }

  @Test
  void slicesKeepToTheirElements() {
    int n = 37;
    int[] a = new Random(1).ints(n * n + 9, -9, 9).toArray();
    int[] own = new int[n * n];
    Cpu.run(new Product(n, Arrays.copyOfRange(a, 3, 3 + n * n), own), n, n);
    int[] expected = new int[n * n + 300];
    System.arraycopy(own, 0, expected, 7, own.length);
    for (String schedule : new String[] {"SMALL_TILES", "SPLIT_LOOPS"}) {
      String log =
          ForcedSchedule.run(
              schedule,
              false,
              gpu -> {
                GpuBuffer<int[]> c = gpu.buffer(new int[expected.length]);
                ScheduledDataTest_ProductGpu.bind(
                        gpu, n, gpu.buffer(a).slice(3, n * n), c.slice(7, n * n))
                    .run(n, n);
                assertThat(c.read()).isEqualTo(expected);
              });
      assertThat(log).contains("runs as " + schedule);
    }
  }

  @Test
  void oneArrayMayBeTheInputAndTheOutput() {
    int[] weights = new Random(2).ints(90 * 70).toArray();
    int[] expected = IntStream.range(0, 90).toArray();
    int[] actual = expected.clone();
    Cpu.run(new Weighted(70, weights, expected, expected), 90);
    assertThat(
            ForcedSchedule.run(
                "SPLIT_ROWS", false, gpu -> gpu.run(new Weighted(70, weights, actual, actual), 90)))
        .contains("runs as SPLIT_ROWS");
    assertThat(actual).isEqualTo(expected);
  }

  @Test
  void sumsOfDoublesKeepEveryBit() {
    double[] in = new Random(3).doubles(21 * 200).map(x -> Math.pow(x, 9)).toArray();
    double[] expected = new double[in.length];
    double[] actual = new double[in.length];
    Cpu.run(new Totals(200, in, expected), 21);
    assertThat(
            ForcedSchedule.run(
                "SPLIT_ROWS", false, gpu -> gpu.run(new Totals(200, in, actual), 21)))
        .contains("runs as SPLIT_ROWS");
    assertThat(actual).isEqualTo(expected);
  }

  @Shader
  record RowSums(int[][] rows, int[] sums) {
    @ComputeEntry
    void run(@Index int i) {
      for (int value : rows[i]) {
        sums[i] += value;
      }
    }
  }

  @Test
  void manyRowsAreSplitOnlyIfAllAreKnownToBeLong() {
    int n = 10_000;
    int[] starts = new int[n + 1];
    Arrays.setAll(starts, i -> 8 * i);
    Sparse sparse = new Sparse(starts, new int[8 * n], new int[1], new int[n]);
    assertThat(choice(sparse, n)).contains("runs as PLAIN");
    int[][] oneLongRow = new int[n][8];
    oneLongRow[5] = new int[100_000];
    assertThat(choice(new RowSums(oneLongRow, new int[n]), n)).contains("runs as PLAIN");
    assertThat(choice(new RowSums(oneLongRow, new int[n]), 9)).contains("runs as SPLIT_ROWS");
    assertThat(choice(new RowSums(new int[n][64], new int[n]), n)).contains("runs as SPLIT_ROWS");
  }

  private static String choice(Object shader, int items) {
    return ForcedSchedule.run("BY_SIZE", false, gpu -> gpu.run(shader, items));
  }

  @Test
  void aSparseRowThrowsForItsFirstBadIndex() {
    int[] starts = {0, 40, 40, 300};
    int[] columns = new int[300];
    String log =
        ForcedSchedule.run(
            "SPLIT_ROWS",
            false,
            gpu -> {
              int[] y = new int[3];
              gpu.run(new Sparse(starts, columns, new int[] {2}, y), 3);
              assertThat(y).isEqualTo(new int[] {80, 0, 520});
              Sparse endless = new Sparse(new int[] {0, Integer.MAX_VALUE}, columns, y, new int[1]);
              assertThat(failure(gpu, endless, 1)).contains("Index 300 out of bounds");
              Arrays.setAll(columns, k -> k < 103 ? 0 : k);
              assertThat(failure(gpu, new Sparse(starts, columns, new int[1], y), 3))
                  .contains("Index 103 out of bounds for length 1");
            });
    assertThat(log).doesNotContain("PLAIN");
  }

  @Test
  void onlyAFewDivisorsGetAPipeline() {
    int[] divisors = {7, -3, 0, Integer.MIN_VALUE, 1, 12, 7};
    String log =
        ForcedSchedule.run(
            "PLAIN",
            true,
            gpu -> {
              for (int divisor : divisors) {
                Divide actual = new Divide(divisor, 0x100000001L * divisor - 2, new long[100]);
                if (divisor == 0) {
                  assertThrows(ArithmeticException.class, () -> gpu.run(actual, 100));
                  continue;
                }
                Divide expected = new Divide(divisor, actual.modulus(), new long[100]);
                Cpu.run(expected, 100);
                gpu.run(actual, 100);
                assertThat(actual.out()).isEqualTo(expected.out());
              }
            });
    assertThat(
            log.lines()
                .filter(it -> it.contains(" as "))
                .map(it -> it.endsWith("specialised"))
                .toList())
        .containsExactly(true, false, true)
        .inOrder();
  }

  private static String failure(Gpu gpu, Sparse shader, int items) {
    return assertThrows(IndexOutOfBoundsException.class, () -> gpu.run(shader, items)).getMessage();
  }
}
