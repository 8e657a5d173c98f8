package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Loops of unknown length, which the runtime's variant runs several turns at a time. */
final class LongLoopTest extends OnGpu {
  @Shader
  record Turns(int from, int to, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      int hash = 0;
      for (int k = from; k < to; k++) {
        hash = hash * 3 + k;
      }
      for (int k = from; k <= to - 1; k++) {
        hash = hash * 5 + k;
      }
      for (int k = 0; k <= i; k++) {
        hash = hash * 7 + k;
      }
      for (int k = 1; k < 100; k += i + 1) {
        if (k == 2 * i) {
          break;
        }
        hash = hash * 11 + k;
      }
      out[i] = hash;
    }
  }

  @Test
  void everyTurnRunsOnceEvenAtTheEndsOfInt() {
    int least = Integer.MIN_VALUE;
    int most = Integer.MAX_VALUE;
    int[][] ranges = {
      {0, 0},
      {5, 2},
      {-3, 20},
      {least, least + 1},
      {least, least + 2},
      {least, least + 9},
      {most - 9, most},
      {most, least + 1}
    };
    for (int[] range : ranges) {
      Turns expected = new Turns(range[0], range[1], new int[40]);
      Turns actual = new Turns(range[0], range[1], new int[40]);
      Cpu.run(expected, 40);
      gpu.run(actual, 40);
      assertWithMessage(Arrays.toString(range)).that(actual.out()).isEqualTo(expected.out());
    }
  }
}
