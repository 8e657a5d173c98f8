package dev.shadegrown.tests.targets;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;

import dev.shadegrown.Cpu;
import dev.shadegrown.runtime.Gpu;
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
  void longSwitchesAndRunsOfExitsReachTheirLastCase() {
    String source =
        """
        @Shader public record Big(int[] in, int[] out) {
          @ComputeEntry void run(@Index int i) {
            int n = in[i];
            out[4 * i] = chosen(n);
            out[4 * i + 1] = early(n);
            for (int k = 0; k < 2; k++) { %s out[4 * i + 2] += 7; }
            switch (n) { %s default: if (n < 0) break; out[4 * i + 3] = 1; }
          }
          int chosen(int n) { switch (n) { %s default: return -1; } }
          int early(int n) { int first = in[0]; %s return first; }
        }
        """
            .formatted(
                repeat("if (n + k == #) { out[4 * i + 2] += # + in[k]; continue; }"),
                repeat("case #: out[4 * i + 3] = # + in[# % 6]; break;"),
                repeat("case #: return in[# % 6] + #;"),
                repeat("int v# = in[# % 6] + first; if (n == #) return v# + #;"));
    Compiled compiled = Javac.compile(Javac.IMPORTS + source).validated();
    int[] in = {3, 50, 90, 129, 500, -1};
    int[] jvm = new int[4 * in.length];
    int[] gl = jvm.clone();
    int[] wgpu = jvm.clone();
    Cpu.run(compiled.create("Big", in, jvm), in.length);
    Gl.run(compiled.create("Big", in, gl), in.length);
    try (Gpu gpu = Gpu.open()) {
      gpu.run(compiled.create("Big", in, wgpu), in.length);
    }
    assertThat(gl).isEqualTo(jvm);
    assertThat(wgpu).isEqualTo(jvm);
  }

  private static String repeat(String text) {
    return IntStream.range(0, 130)
        .mapToObj(i -> text.replace("#", "" + i))
        .collect(Collectors.joining("\n"));
  }

  @Test
  void theDeepestNestingThatIsAcceptedIsValid() {
    compile(nested(48)).validated();
  }

  @Test
  void deeperNestingIsRefused() {
    String source = source(nested(52));
    assertThat(Javac.diagnose(source))
        .hadErrorContaining("[shader-limit] WGSL compilers take about 50 levels")
        .inFile(Javac.file(source))
        .onLine(2);
  }

  @Test
  void aSwitchWithTooManyLabelsIsRefused() {
    String labels =
        IntStream.range(0, 1100).mapToObj(String::valueOf).collect(Collectors.joining(", "));
    assertThat(Javac.diagnose(source("switch (n) { case " + labels + " -> out[0] = 1; }")))
        .hadErrorContaining("[shader-limit] WGSL allows 1023 case labels");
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
    return Javac.compile(source(body));
  }

  private static String source(String body) {
    return Javac.IMPORTS
        + "@Shader public record Big(int[] out) {\n"
        + "@ComputeEntry(workgroupSize = 1) void run() { int n = out[0]; "
        + body
        + " } }";
  }
}
