package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import java.util.Random;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A loop's minimum and maximum are NaN where an operand is, and only there. */
@Isolated
final class RunningExtremaTest {
  @Shader
  record Window(int width, float[] values, float[] lows, float[] highs) {
    @ComputeEntry
    void run(@Index int i) {
      float low = values[i];
      float high = Float.NEGATIVE_INFINITY;
      for (int k = Math.max(0, i - width); k < Math.min(values.length, i + 3); k++) {
        low = Math.min(low, values[k]);
        high = Math.max(values[k], high);
      }
      lows[i] = low;
      highs[i] = high;
    }
  }

  @ParameterizedTest
  @CsvSource({"PLAIN, false", "BLOCKS, false", "BLOCKS, true", "SPLIT_LOOPS, false"})
  void keepJavasAnswers(String schedule, boolean specialise) {
    float[] rare = {
      Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.MAX_VALUE, -Float.MAX_VALUE
    };
    Random random = new Random(1);
    float[] values = new float[5000];
    for (int i = 0; i < values.length; i++) {
      values[i] = random.nextInt(8) == 0 ? rare[random.nextInt(5)] : random.nextFloat(-9, 9);
    }
    Window expected = new Window(20, values, new float[5000], new float[5000]);
    Window actual = new Window(20, values, new float[5000], new float[5000]);
    Cpu.run(expected, 5000);
    assertThat(ForcedSchedule.run(schedule, specialise, gpu -> gpu.run(actual, 5000)))
        .contains("runs as " + schedule);
    assertThat(actual.lows()).isEqualTo(expected.lows());
    assertThat(actual.highs()).isEqualTo(expected.highs());
  }
}
