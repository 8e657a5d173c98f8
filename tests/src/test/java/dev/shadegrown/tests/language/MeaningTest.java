package dev.shadegrown.tests.language;

import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.collect.Lists;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.tests.fuzz.Device;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Small programs give the JVM's result, with each {@code #(operand)} a literal and from a buffer.
 */
class MeaningTest {
  private static final List<Device> ONE_FOR_EACH_TARGET =
      List.of(Device.JVM, Device.WGPU, Device.GLSL, Device.CHROMIUM);
  private static final Pattern OPERAND = Pattern.compile("#\\(([^()]*)\\)");

  @TestFactory
  Stream<DynamicTest> numbers() {
    return run("numbers");
  }

  @TestFactory
  Stream<DynamicTest> floats() {
    return run("floats");
  }

  @TestFactory
  Stream<DynamicTest> doubles() {
    // Drivers take far more than linear time over the inlined arithmetic of one shader.
    return Lists.partition(Case.read("doubles"), 2).stream()
        .flatMap(cases -> run(cases, List.of(Device.JVM, Device.WGPU, Device.CHROMIUM)));
  }

  @TestFactory
  Stream<DynamicTest> flow() {
    return run("flow");
  }

  @TestFactory
  Stream<DynamicTest> objects() {
    return run("objects");
  }

  @TestFactory
  Stream<DynamicTest> sealed() {
    return run(Case.read("sealed"), ONE_FOR_EACH_TARGET);
  }

  @TestFactory
  Stream<DynamicTest> recursion() {
    return run(Case.read("recursion"), ONE_FOR_EACH_TARGET);
  }

  private static Stream<DynamicTest> run(String file) {
    return run(Case.read(file), List.of(Device.values()));
  }

  private static Stream<DynamicTest> run(List<Case> cases, List<Device> devices) {
    Compiled compiled = Javac.compile(source(cases)).succeeded().validated();
    int count = 2 * cases.size();
    Map<Device, int[]> results = new EnumMap<>(Device.class);
    for (Device device : devices) {
      results.put(device, device.run(compiled, "Cases", new int[1], new int[count], count));
    }
    return IntStream.range(0, count)
        .mapToObj(
            i -> {
              String name =
                  cases.get(i / 2).name() + (i % 2 == 0 ? ", from literals" : ", from a buffer");
              String stated = cases.get(i / 2).expected();
              int expected =
                  stated.isEmpty()
                      ? results.get(Device.JVM)[i]
                      : stated.endsWith("f")
                          ? Float.floatToIntBits(Float.parseFloat(stated))
                          : Integer.parseInt(stated);
              return dynamicTest(
                  name,
                  () ->
                      results.forEach(
                          (device, words) ->
                              assertWithMessage("%s, on %s", name, device)
                                  .that(words[i])
                                  .isEqualTo(expected)));
            });
  }

  static String source(List<Case> cases) {
    StringBuilder arms = new StringBuilder();
    StringBuilder members = new StringBuilder();
    for (int i = 0; i < 2 * cases.size(); i++) {
      Case next = cases.get(i / 2);
      boolean literals = i % 2 == 0;
      arms.append("case %d -> out[i] = case%d();\n".formatted(i, i));
      members.append(
          "int case%d() { %s}\n%s"
              .formatted(
                  i,
                  OPERAND
                      .matcher(next.body())
                      .replaceAll(match -> literals ? "($1)" : fromBuffer(match.group(1))),
                  literals ? next.members() : ""));
    }
    return Javac.IMPORTS
        + """
        import java.util.function.*;
        @Shader @RecursionDepth(16)
        public record Cases(int[] in, int[] out) {
          @ComputeEntry
          void run(@Index int i) {
            switch (i) { %s }
          }
          static int bits(float x) { return Float.floatToRawIntBits(x); }
          static int hash(double x) { return fold(Double.doubleToLongBits(x)); }
          static int fold(long x) { return (int) x * 31 + (int) (x >>> 32); }
          %s
        }
        """
            .formatted(arms, members);
  }

  /** The operand, made from a zero that the compiler cannot see. */
  private static String fromBuffer(String literal) {
    if (literal.equals("true") || literal.equals("false")) {
      return "(in[0] == 0 == " + literal + ")";
    }
    if (literal.startsWith("Double.") || (literal.endsWith("d") && !literal.startsWith("0x"))) {
      return "Double.longBitsToDouble(in[0] + Double.doubleToRawLongBits(" + literal + "))";
    }
    boolean isFloat =
        literal.startsWith("Float.") || (literal.endsWith("f") && !literal.startsWith("0x"));
    return isFloat
        ? "Float.intBitsToFloat(in[0] + Float.floatToRawIntBits(" + literal + "))"
        : "(in[0] + (" + literal + "))";
  }
}
