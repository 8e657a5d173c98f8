package dev.shadegrown.tests.targets;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.gl.Gl;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Code that is long or deep either stays within WGSL's limits, or is refused at its line. */
class LimitsTest {
  @Test
  void longChainsAndDeepExpressionsAreSplit() {
    String chain =
        IntStream.range(0, 150)
            .mapToObj(i -> "if (n == " + i + ") out[1] = " + 3 * i + ";")
            .collect(Collectors.joining(" else "));
    String deep = "(n - ".repeat(140) + "1" + ")".repeat(140);
    Compiled compiled =
        compile("out[2] = " + deep + ";" + chain + " else out[1] = -1;").validated();
    int[] out = {149, 0, 0};
    Gl.run(compiled.create("Big", (Object) out), 1);
    assertThat(out).isEqualTo(new int[] {149, 447, 1});
  }

  @Test
  void theDeepestNestingThatIsAcceptedIsValid() {
    compile(nested(48)).validated();
  }

  @Test
  void deeperNestingIsRefused() {
    Compiled.Message error = compile(nested(52)).errors().getFirst();
    assertThat(error.text()).startsWith("[shader-limit] WGSL compilers take about 50 levels");
    assertThat(error.line()).isEqualTo(2);
  }

  @Test
  void aSwitchWithTooManyLabelsIsRefused() {
    String labels =
        IntStream.range(0, 1100).mapToObj(String::valueOf).collect(Collectors.joining(", "));
    assertThat(
            compile("switch (n) { case " + labels + " -> out[0] = 1; }").errors().getFirst().text())
        .startsWith("[shader-limit] WGSL allows 1023 case labels");
  }

  private static String nested(int levels) {
    return "if (out[1]++ < n) {".repeat(levels)
        + "out[2] = "
        + "(n - ".repeat(30)
        + 1
        + ")".repeat(30)
        + ";"
        + "}".repeat(levels);
  }

  private static Compiled compile(String body) {
    return Javac.compile(
        Javac.IMPORTS
            + "@Shader public record Big(int[] out) {\n"
            + "@ComputeEntry(workgroupSize = 1) void run() { int n = out[0]; "
            + body
            + " } }");
  }
}
