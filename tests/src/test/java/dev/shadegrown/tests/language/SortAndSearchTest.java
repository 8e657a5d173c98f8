package dev.shadegrown.tests.language;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.gl.Gl;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** {@code Arrays.sort} and {@code Arrays.binarySearch}, on short and long arrays. */
class SortAndSearchTest {
  private static final int[] LENGTHS = {0, 1, 2, 63, 64, 65, 66, 127, 128, 1000, 50_001};
  private static final double[] SPECIAL = {
    Double.NaN, 0.0, -0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
  };

  @Shader
  record Rows(int[][] ints, long[][] longs, float[][] floats, double[][] doubles, int[][] found) {
    @ComputeEntry
    void run(@Index int row) {
      Arrays.sort(ints[row]);
      Arrays.sort(longs[row]);
      Arrays.sort(floats[row]);
      Arrays.sort(doubles[row]);
      for (int k = 0; k < 8; k++) {
        found[row][4 * k] = Arrays.binarySearch(ints[row], 40 * k - 120);
        found[row][4 * k + 1] = Arrays.binarySearch(longs[row], (long) (k - 4) << 33);
        found[row][4 * k + 2] = Arrays.binarySearch(floats[row], k == 0 ? Float.NaN : k - 4);
        found[row][4 * k + 3] = Arrays.binarySearch(doubles[row], k == 0 ? -0.0 : k - 4);
      }
    }
  }

  @Shader
  record Local(int[] in, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      int[] window = new int[100];
      System.arraycopy(in, i, window, 0, window.length);
      Arrays.sort(window);
      out[i] = window[i] * 1000 + Arrays.binarySearch(window, in[i]);
    }
  }

  private static String rows(Consumer<Rows> device) {
    int count = LENGTHS.length;
    Rows rows =
        new Rows(
            new int[count][],
            new long[count][],
            new float[count][],
            new double[count][],
            new int[count][32]);
    Random random = new Random(1);
    for (int row = 0; row < count; row++) {
      int[] ints = random.ints(LENGTHS[row], -99, 99).toArray();
      rows.ints[row] = ints;
      rows.longs[row] = Arrays.stream(ints).mapToLong(x -> (long) x << 31).toArray();
      rows.doubles[row] =
          Arrays.stream(ints).mapToDouble(x -> x > 80 ? SPECIAL[x % 5] : x / 4.0).toArray();
      rows.floats[row] = new float[ints.length];
      for (int i = 0; i < ints.length; i++) {
        rows.floats[row][i] = (float) rows.doubles[row][i];
      }
    }
    device.accept(rows);
    return Arrays.deepToString(
        new Object[] {rows.found, rows.ints, rows.longs, rows.floats, rows.doubles});
  }

  private static int[] local(Consumer<Local> device) {
    int[] out = new int[100];
    device.accept(new Local(new Random(2).ints(200, -40, 40).toArray(), out));
    return out;
  }

  @Test
  void rowsOfEveryTypeAndLength() {
    try (Gpu gpu = Gpu.open()) {
      assertThat(rows(shader -> gpu.run(shader, LENGTHS.length)))
          .isEqualTo(rows(shader -> Cpu.run(shader, LENGTHS.length)));
    }
  }

  @Test
  void aLongLocalArray() {
    int[] expected = local(shader -> Cpu.run(shader, 100));
    try (Gpu gpu = Gpu.open()) {
      assertThat(local(shader -> gpu.run(shader, 100))).isEqualTo(expected);
    }
    assertThat(local(shader -> Gl.run(shader, 100))).isEqualTo(expected);
  }
}
