package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.DoubleBits.below;
import static dev.shadegrown.processor.prelude.DoubleBits.flipSign;
import static dev.shadegrown.processor.prelude.DoubleBits.magnitude;
import static dev.shadegrown.processor.prelude.DoubleBits.sign;
import static dev.shadegrown.processor.prelude.DoubleDouble.orderedSum;
import static dev.shadegrown.processor.prelude.Polynomials.polynomial;
import static dev.shadegrown.processor.prelude.Words.join;

import dev.shadegrown.processor.prelude.DoubleBits.Unpacked;

/** The inverse trigonometric functions, each as a multiple of π/4 plus a small angle. */
public final class DoubleAngles {
  /** {@code (atan t - t) / t^3} in {@code t^2}, for {@code |t|} up to tan(π/8). */
  private static final double[] ARCTANGENT = {
    -0.017916109233743812,
    0.038072803001097916,
    -0.05039633192775743,
    0.05847962949180434,
    -0.06663114236971882,
    0.07692061112586299,
    -0.0909089780795664,
    0.11111110785185047,
    -0.14285714280230297,
    0.1999999999995391,
    -0.333333333333332
  };

  /** {@code (asin t - t) / t^3} in {@code t^2}, for {@code |t|} up to a half. */
  private static final double[] ARCSINE = {
    0.03267683126303136,
    -0.02107720621875213,
    0.021763443788093584,
    0.0036830624760620986,
    0.010786524228688494,
    0.011397776743838845,
    0.013980961370285674,
    0.017351600098012423,
    0.022372215659947306,
    0.030381942683633676,
    0.044642857175120225,
    0.07499999999970264,
    0.16666666666666763
  };

  private DoubleAngles() {}

  /** {@code eighths * π/4} plus or minus an angle. The multiples of the double π/4 are exact. */
  private static double turn(double eighths, DoubleDouble angle, int sign) {
    DoubleDouble first = orderedSum(eighths * (Math.PI / 4), flipSign(angle.head(), sign));
    return first.head()
        + (eighths * 0x1.1a62633145c07p-55 + first.tail() + flipSign(angle.tail(), sign));
  }

  public static double atan(double x) {
    return atan2(x, 1);
  }

  public static double atan2(double y, double x) {
    boolean steep = magnitude(y) > magnitude(x);
    Unpacked across = DoubleBits.unpack(Math.min(magnitude(x), magnitude(y)));
    Unpacked along = DoubleBits.unpack(Math.max(magnitude(x), magnitude(y)));
    boolean onAxis =
        across.significand() == 0 || (along.exponent() == 0x7FF && across.exponent() != 0x7FF);
    int gap = onAxis ? 2000 : along.exponent() - across.exponent();
    // The sides are brought near 1. What is left of a wide gap only scales the result.
    double a = scaled(across, -Math.min(gap, 100));
    double b = scaled(along, 0);
    boolean diagonal = a > 0.41421356 * b;
    DoubleDouble t =
        orderedSum(diagonal ? -b : a, diagonal ? a : 0).over(orderedSum(b, diagonal ? a : 0));
    double ratio = t.value();
    double square = ratio * ratio;
    double rest = ratio * square * polynomial(ARCTANGENT, square) + t.tail();
    int eighths = diagonal ? 1 : 0;
    eighths = steep ? 2 - eighths : eighths;
    eighths = sign(x) != 0 ? 4 - eighths : eighths;
    double size =
        turn(eighths, new DoubleDouble(t.head(), rest), sign(x) ^ (steep ? Integer.MIN_VALUE : 0));
    if (gap > 100 && eighths == 0) {
      size = Math.scalb(size, 100 - gap);
    }
    return Double.isNaN(x) || Double.isNaN(y) ? Double.NaN : flipSign(size, sign(y));
  }

  private static double scaled(Unpacked side, int exponent) {
    return Double.longBitsToDouble(
        (side.significand() | 1L << 52) + join(0, (1022 + exponent) << 20));
  }

  public static double asin(double x) {
    boolean near = below(x, 0.5);
    double size = turn(near ? 0 : 2, fromAxis(Math.abs(x)), near ? 0 : Integer.MIN_VALUE);
    return flipSign(size, sign(x));
  }

  public static double acos(double x) {
    boolean near = below(x, 0.5);
    double eighths = near ? 2 : sign(x) != 0 ? 4 : 0;
    return turn(eighths, fromAxis(Math.abs(x)), near ? ~sign(x) : sign(x));
  }

  /**
   * The arcsine below a half, and from there the arccosine, as {@code 2 asin sqrt((1 - x) / 2)}.
   */
  private static DoubleDouble fromAxis(double x) {
    boolean near = below(x, 0.5);
    double square = (near ? x : 1 - x) * (near ? x : 0.5);
    double head = x;
    double whole = x;
    double tail = 0;
    if (!near) {
      double root = Math.sqrt(square);
      double upper = DoubleDouble.leading(root);
      head = 2 * upper;
      whole = 2 * root;
      tail = magnitude(square) == 0 ? 0 : 2 * (square - upper * upper) / (root + upper);
    }
    return new DoubleDouble(head, whole * square * polynomial(ARCSINE, square) + tail);
  }
}
