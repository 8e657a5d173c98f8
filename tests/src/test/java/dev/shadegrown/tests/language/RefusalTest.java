package dev.shadegrown.tests.language;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
    Compiled compiled = Javac.compile(sources.toArray(String[]::new));
    return IntStream.range(0, cases.size())
        .mapToObj(
            i ->
                dynamicTest(
                    cases.get(i).name(),
                    () -> {
                      List<Compiled.Message> messages =
                          compiled.messages().stream()
                              .filter(message -> message.file().endsWith("Bad" + i + ".java"))
                              .toList();
                      assertWithMessage(cases.get(i).name()).that(messages).hasSize(1);
                      for (String part : cases.get(i).expected().split(" \\.\\.\\. ", -1)) {
                        assertThat(messages.get(0).text()).contains(part);
                      }
                      assertWithMessage(cases.get(i).name())
                          .that(messages.get(0).line())
                          .isEqualTo(
                              sources.get(i).lines().takeWhile(line -> !line.contains(HERE)).count()
                                  + 1);
                    }));
  }

  @Test
  void everyErrorComesInOneRunWithNoCascade() {
    Compiled compiled =
        Javac.compile(
            source(
                0,
                """
                double d = out[i] * Math.random();
                float e = (float) d + 1;
                if (e > d) { out[i] = "a".hashCode() + new Random().nextInt(); }
                Vec3 v = null;
                out[i] = v.x();
                """,
                ""));
    assertThat(
            compiled.errors().stream()
                .map(
                    error ->
                        error.line() + error.text().substring(0, error.text().indexOf(']') + 1))
                .toList())
        .containsExactly("4[no-source]", "6[no-source]", "6[no-source]", "7[null]");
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
    Compiled compiled =
        Javac.compile(
            source(0, "out[i] = f40(i);", "static float f0(float x) { return x; }\n" + doubling),
            source(1, "out[i] = deep(y -> y, i);", wrapping),
            source(2, "float[] big = new float[1 << 20]; out[i] = big[i];", ""));
    assertThat(compiled.errors().stream().map(Compiled.Message::file).distinct().count())
        .isEqualTo(3);
    compiled
        .errors()
        .forEach(
            error -> assertThat(error.text()).containsMatch("^\\[too-complex] .*limit of \\d+"));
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
    Compiled compiled = Javac.compile(source.formatted("radians *= 0.017f;", write));
    assertThat(compiled.errors().get(0).text())
        .containsMatch("^\\[host-data] .*changes radians; move that into a static factory");
    assertThat(compiled.errors().get(0).line()).isEqualTo(3);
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
    Compiled compiled =
        Javac.compile(source(0, "f80(i);", "void f0(int i) { out[i] = 0; }\n" + chain));
    assertThat(compiled.errors().get(0).text()).containsMatch("^\\[shader-limit] .*limit of 75");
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
