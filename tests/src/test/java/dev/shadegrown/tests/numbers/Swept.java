package dev.shadegrown.tests.numbers;

import dev.shadegrown.testkit.Javac;
import java.util.List;
import java.util.stream.Stream;

/**
 * An expression in {@code a}, {@code b} and {@code c} of one type, and how far from the JVM's value
 * it may be: in ulps for a double, and relatively for a float.
 */
record Swept(Class<?> type, String expression, double bound) {
  static final List<Swept> EXACT_DOUBLES =
      of(
          double.class,
          0,
          """
          a + b
          a - b
          a * b
          a / b
          a % b
          Math.fma(a, b, c)
          (a < b ? 1 : 0) + (a <= b ? 2 : 0) + (a == b ? 4 : 0) + (a != b ? 8 : 0) + (!(a > b) ? 16 : 0)
          a < b ? a : b
          Math.min(a, b)
          Math.max(a, b)
          (int) a
          Double.longBitsToDouble((long) a >>> 2)
          Float.floatToIntBits((float) a)
          (double) (Double.doubleToRawLongBits(a) >> Double.hashCode(b))
          Float.intBitsToFloat((int) (Double.doubleToRawLongBits(a) >> 32))
          (double) Math.round(a)
          Math.IEEEremainder(a, b)
          Math.scalb(a, Double.hashCode(b) % 1100)
          Math.sqrt(a)
          Math.floor(a)
          Math.ceil(a)
          Math.rint(a)
          Math.abs(a)
          Math.signum(a)
          Math.toRadians(a)
          Math.toDegrees(a)
          Math.ulp(a)
          Math.nextUp(a)
          """);

  static final List<Swept> DOUBLE_FUNCTIONS =
      of(
          double.class,
          2,
          """
          StrictMath.exp(a)
          StrictMath.expm1(a)
          StrictMath.log(a)
          StrictMath.log10(a)
          StrictMath.log1p(a)
          StrictMath.cbrt(a)
          StrictMath.sin(a)
          StrictMath.cos(a)
          StrictMath.tan(a)
          StrictMath.asin(a)
          StrictMath.acos(a)
          StrictMath.atan(a)
          StrictMath.sinh(a)
          StrictMath.cosh(a)
          StrictMath.tanh(a)
          Math.pow(a, b)
          StrictMath.atan2(a, b)
          StrictMath.hypot(a, b)
          """);

  static final List<Swept> FLOATS =
      Stream.of(
              of(
                  float.class,
                  0,
                  """
                  (a < b ? 1 : 0) + (a <= b ? 2 : 0) + (a == b ? 4 : 0) + (a != b ? 8 : 0) + (!(a > b) ? 16 : 0)
                  a < b ? a : b
                  a < 0 ? 0 : a
                  Math.min(a, b)
                  Math.max(a, b)
                  Math.max(a, 0f)
                  Math.clamp(a, -1f, 1f)
                  Math.signum(a)
                  (float) Math.round(a)
                  (float) (Math.round(a) >> 1)
                  1 / (float) Math.round(a * 0x1p-126f) > 0 ? 1 : 0
                  (float) Math.floor(a)
                  (float) Math.ceil(a)
                  (float) Math.rint(a)
                  """),
              of(
                  float.class,
                  1e-6,
                  """
                  (float) Math.sqrt(a)
                  (float) Math.toRadians(a)
                  (float) Math.toDegrees(a)
                  (float) Math.exp(a)
                  (float) Math.expm1(a)
                  (float) Math.log(a)
                  (float) Math.log10(a)
                  (float) Math.log1p(a)
                  (float) Math.cbrt(a)
                  (float) Math.sin(a)
                  (float) Math.cos(a)
                  (float) Math.tan(a)
                  (float) Math.asin(a)
                  (float) Math.acos(a)
                  (float) Math.atan(a)
                  (float) Math.sinh(a)
                  (float) Math.cosh(a)
                  (float) Math.tanh(a)
                  (float) Math.atan2(a, b)
                  (float) Math.hypot(a, b)
                  (float) Math.sin(Float.floatToRawIntBits(a) >> (int) b)
                  """),
              of(
                  float.class,
                  4e-5,
                  """
                  (float) Math.pow(a, b)
                  (float) Math.pow(a, (int) b)
                  """))
          .flatMap(List::stream)
          .toList();

  private static List<Swept> of(Class<?> type, double bound, String lines) {
    return lines.lines().map(line -> new Swept(type, line, bound)).toList();
  }

  String source(String name) {
    return Javac.IMPORTS
        + """
        @Shader public record NAME(TYPE[] as, TYPE[] bs, TYPE[] cs, TYPE[] out) {
          @ComputeEntry(workgroupSize = 64) public void run(@Index int i) {
            TYPE a = as[i], b = bs[i], c = cs[i];
            out[i] = EXPRESSION;
          }
        }
        """
            .replace("NAME", name)
            .replace("TYPE", type.getName())
            .replace("EXPRESSION", expression);
  }
}
