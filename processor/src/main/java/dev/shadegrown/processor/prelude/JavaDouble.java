package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.DoubleBits.INFINITY_BITS;
import static dev.shadegrown.processor.prelude.DoubleBits.magnitude;

/**
 * {@link Double}. NaN is found by its bits, since drivers assume that comparisons never meet one.
 */
public final class JavaDouble {
  private JavaDouble() {}

  public static double sum(double a, double b) {
    return a + b;
  }

  public static boolean isNaN(double x) {
    return magnitude(x) > INFINITY_BITS;
  }

  public static boolean isInfinite(double x) {
    return magnitude(x) == INFINITY_BITS;
  }

  public static boolean isFinite(double x) {
    return Words.high(magnitude(x)) < 0x7FF00000;
  }

  public static long doubleToLongBits(double x) {
    return isNaN(x) ? DoubleBits.NAN_BITS : Double.doubleToRawLongBits(x);
  }

  public static int hashCode(double x) {
    return Long.hashCode(doubleToLongBits(x));
  }

  public static int compare(double a, double b) {
    return Long.compare(
        DoubleMath.order(isNaN(a) ? Double.NaN : a), DoubleMath.order(isNaN(b) ? Double.NaN : b));
  }

  /** {@code Math.clamp}, which unlike the other methods of {@link Math} on doubles can throw. */
  public static double clamp(double value, double min, double max) {
    if (isNaN(min) || isNaN(max) || DoubleMath.order(min) > DoubleMath.order(max)) {
      throw new IllegalArgumentException("min > max, or one of them is NaN");
    }
    return Math.min(max, Math.max(value, min));
  }
}
