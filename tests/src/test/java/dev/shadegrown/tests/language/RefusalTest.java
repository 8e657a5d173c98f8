package dev.shadegrown.tests.language;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.testing.compile.Compilation;
import dev.shadegrown.testkit.Javac;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Java outside the language gets one message, with its tag and its fix, at its line. */
class RefusalTest {
  /** Marks the line that the message must be at. */
  private static final String HERE = "//!";

  @TestFactory
  Stream<DynamicTest> refusals() {
    List<Case> cases = Case.read("refusals");
    List<String> sources =
        IntStream.range(0, cases.size())
            .mapToObj(i -> source(i, cases.get(i).body(), cases.get(i).members()))
            .toList();
    Compilation compilation = Javac.diagnose(sources.toArray(String[]::new));
    return IntStream.range(0, cases.size())
        .mapToObj(
            i ->
                dynamicTest(
                    cases.get(i).name(),
                    () -> check(compilation, sources.get(i), cases.get(i).expected())));
  }

  /** The parts of the message stand in {@code expected} with dots between them. */
  private static void check(Compilation compilation, String source, String expected) {
    JavaFileObject file = Javac.file(source);
    var messages =
        compilation.diagnostics().stream()
            .filter(message -> message.getSource() != null)
            .filter(message -> message.getSource().toUri().equals(file.toUri()))
            .toList();
    assertThat(messages).hasSize(1);
    boolean error = messages.getFirst().getKind() == Diagnostic.Kind.ERROR;
    for (String part : expected.split(" \\.\\.\\. ", -1)) {
      (error
              ? assertThat(compilation).hadErrorContaining(part)
              : assertThat(compilation).hadWarningContaining(part))
          .inFile(file)
          .onLineContaining(HERE);
    }
  }

  @Test
  void everyErrorComesInOneRunWithNoCascade() {
    String source =
        source(
            0,
            """
            double d = out[i] * Math.random();
            float e = (float) d + 1;
            if (e > d) { out[i] = "a".hashCode() + new Random().nextInt(); }
            Vec3 v = null;
            out[i] = v.x();
            """,
            "");
    Compilation compilation = Javac.diagnose(source);
    JavaFileObject file = Javac.file(source);
    assertThat(compilation).hadErrorCount(4);
    assertThat(compilation).hadErrorContaining("[no-source] Math.random").inFile(file).onLine(4);
    assertThat(compilation)
        .hadErrorContaining("[no-source] String.hashCode")
        .inFile(file)
        .onLine(6);
    assertThat(compilation).hadErrorContaining("[no-source] Random").inFile(file).onLine(6);
    assertThat(compilation).hadErrorContaining("[null]").inFile(file).onLine(7);
  }

  @Test
  void absurdCodeIsRefusedWithTheLimit() {
    String doubling =
        IntStream.range(0, 40)
            .mapToObj(
                n ->
                    "static float f%d(float x) { return f%d(x) + f%d(x + 1); }\n"
                        .formatted(n + 1, n, n))
            .collect(Collectors.joining());
    String wrapping =
        "static int deep(IntUnaryOperator f, int x) { return x > 0 ? f.applyAsInt(x) : deep(y ->"
            + " f.applyAsInt(y) + 1, x); }";
    String[] sources = {
      source(0, "out[i] = f40(i);", "static float f0(float x) { return x; }\n" + doubling),
      source(1, "out[i] = deep(y -> y, i);", wrapping),
      source(2, "float[] big = new float[1 << 20]; out[i] = big[i];", "")
    };
    Compilation compilation = Javac.diagnose(sources);
    for (String source : sources) {
      assertThat(compilation)
          .hadErrorContainingMatch("^\\[too-complex] .*limit of \\d+")
          .inFile(Javac.file(source));
    }
  }

  @Test
  void aRecordThatReadingBackWouldChangeIsRefused() {
    String source =
        Javac.IMPORTS
            + """
            @Shader record Twice(Twice.Angle[] angles, float[] out) {
              record Angle(float radians) { Angle { %s } }
              @ComputeEntry void run(@Index int i) { %s }
            }
            """;
    String write = "angles[i] = new Angle(90);";
    String changing = source.formatted("radians *= 0.017f;", write);
    assertThat(Javac.diagnose(changing))
        .hadErrorContainingMatch(
            "^\\[host-data] .*changes radians; move that into a static factory")
        .inFile(Javac.file(changing))
        .onLine(3);
    Javac.compile(source.formatted("assert radians >= 0;", write)).succeeded();
    Javac.compile(source.formatted("radians *= 0.017f;", "out[i] = angles[i].radians();"))
        .succeeded();
  }

  @Test
  void nestingIsCountedThroughCalls() {
    String chain =
        IntStream.range(0, 80)
            .mapToObj(
                n -> "void f%d(int i) { if (out[i] > %d) { f%d(i); } }\n".formatted(n + 1, n, n))
            .collect(Collectors.joining());
    assertThat(Javac.diagnose(source(0, "f80(i);", "void f0(int i) { out[i] = 0; }\n" + chain)))
        .hadErrorContainingMatch("^\\[shader-limit] .*limit of 75");
  }

  private static String source(int number, String body, String members) {
    return Javac.IMPORTS
        + """
        import java.util.function.*;
        @Shader record Bad%d(float[] out, int n) {
        @ComputeEntry void run(@Index int i) {
        %s}
        static final class P { int mass; }
        %s}
        """
            .formatted(number, body, members);
  }
}
