package dev.shadegrown.internal;

import static com.google.common.truth.Truth.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

/** How far loops are written out. The random schedules run the results. */
final class PlaceholdersTest {
  private static final int KEY = Placeholders.loopKey(0);

  private static String loop(int size, int scale, String body) {
    String test = new Placeholders.Loop(size, 100 * size, 0, KEY, scale).template();
    return "while " + test.replace("$0", "t") + " {" + body + "}";
  }

  @Test
  void aLoopOfKnownLengthIsWrittenOutWhole() {
    assertThat(Placeholders.fill(loop(9, 0, loop(9, 0, "a;")), Map.of(KEY, 2), false))
        .isEqualTo("if t != 0 {{if t != 0 {{a;}{a;}}}{if t != 0 {{a;}{a;}}}}");
  }

  @Test
  void someLanesOfASplitLoopHaveOneTurnMore() {
    Map<Integer, Integer> numbers = Map.of(KEY, 9, Placeholders.LANE_BITS, 2);
    assertThat(Placeholders.fill(loop(9, -1, "a;"), numbers, false))
        .isEqualTo("if t != 0 {{a;}{a;}if t > 2 {{a;}}}");
  }

  @Test
  void anyOtherTakesAFewTurnsAtATime() {
    assertThat(Placeholders.fill(loop(500, 0, "a;"), Map.of(), false))
        .isEqualTo("for (; t >= 2; t -= 2) {{a;}{a;}}if (t & 1) != 0 {{a;}}");
  }

  @Test
  void emulatedArithmeticIsNotCopied() {
    assertThat(Placeholders.fill(loop(500, 0, "a;"), Map.of(KEY, 3), true))
        .isEqualTo("for (; t >= 1; t -= 1) {{a;}}");
  }
}
