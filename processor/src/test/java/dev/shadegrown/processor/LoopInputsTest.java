package dev.shadegrown.processor;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.processor.analyse.LoopInputs;
import dev.shadegrown.processor.ir.Variable;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoopInputsTest {
  /** The components that decide how long this body runs. */
  private static List<String> inputs(String body) {
    String shader =
        """
        @Shader record S(int n, int m, float limit, float scale, int[] starts, float[] out) {
          static float repeat(int times, float x) {
            for (int k = 0; k < times; k++) x = x * x + 1;
            return x;
          }
          static int twice(int x) { return 2 * x; }
          @ComputeEntry void run(@Index int i) { BODY }
        }
        """;
    return LoopInputs.of(Translated.of(shader.replace("BODY", body)).program()).stream()
        .filter(
            input -> input.kind() == Variable.Kind.PARAM || input.kind() == Variable.Kind.BINDING)
        .map(Variable::name)
        .toList();
  }

  @Test
  void whatOnlyTheResultDependsOnIsLeftOut() {
    assertThat(inputs("out[i + n] = scale;")).isEmpty();
    assertThat(inputs("for (int k = 0; k < n; k++) out[i + m] += scale;")).containsExactly("n");
  }

  @Test
  void boundsAreFollowedThroughLocalsAndCalls() {
    assertThat(inputs("int t = twice(n); out[i] = repeat(t, scale);")).containsExactly("n");
    assertThat(inputs("int t = 1; if (limit > 0) t = m; out[i] = repeat(t, scale);"))
        .containsExactly("limit", "m");
    assertThat(inputs("out[i] = repeat(starts[i], scale);")).containsExactly("starts");
  }

  @Test
  void soAreExitsAndGuards() {
    assertThat(
            inputs(
                "float x = 0; while (true) { x += scale; if (x > limit) break; } out[i] = x + m;"))
        .containsExactly("scale", "limit");
    assertThat(inputs("if (m > 0) out[i] = repeat(n, scale);")).containsExactly("m", "n");
  }
}
