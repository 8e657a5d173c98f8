package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.DoubleBits.below;
import static dev.shadegrown.processor.prelude.DoubleBits.flipSign;
import static dev.shadegrown.processor.prelude.DoubleBits.powerOfTwo;
import static dev.shadegrown.processor.prelude.DoubleBits.sign;
import static dev.shadegrown.processor.prelude.DoubleDouble.orderedSum;
import static dev.shadegrown.processor.prelude.Polynomials.hornerStep;
import static dev.shadegrown.processor.prelude.Polynomials.polynomial;

/**
 * The exponential and hyperbolic functions, by Cody and Waite's reduction to {@code k ln 2 + r}.
 */
public final class DoubleExponentials {
  /** The leading 32 bits of ln 2, whose multiples are exact. */
  static final double LN2_HEAD = 0x1.62e42ffp-1;

  static final double LN2_TAIL = -0x1.718432a1b0e26p-35;

  /** Adding this rounds to a whole number, which is then the sum's low word. */
  static final double ROUNDER = 0x1.8p52;

  /** {@code (e^r - 1 - r) / r^2}, for {@code |r|} up to half of ln 2. */
  private static final double[] EXP = {
    2.0921658931661297e-09,
    2.5105313095756866e-08,
    2.7557252703542105e-07,
    2.7557255168922437e-06,
    2.4801587347558958e-05,
    0.0001984126987500332,
    0.0013888888888874305,
    0.008333333333326082,
    0.041666666666666685,
    0.1666666666666667,
    0.5
  };

  /** {@code (cosh r - 1) / r^2} in {@code r^2}, over the same range. */
  private static final double[] COSH = {
    2.09182130904512e-09,
    2.755726307495891e-07,
    2.4801587336633452e-05,
    0.0013888888888879001,
    0.04166666666666668,
    0.5
  };

  /** {@code (sinh r - r) / r^3} in {@code r^2}, over the same range. */
  private static final double[] SINH = {
    2.5109148097757916e-08,
    2.7557243909508448e-06,
    0.00019841269886403383,
    0.00833333333332153,
    0.16666666666666677
  };

  private DoubleExponentials() {}

  /** An argument as {@code k ln 2 + head + tail}; {@code turns} is {@code k} again. */
  private record Reduced(int k, double turns, double head, double tail) {}

  private static Reduced reduce(double x) {
    double shifted = x * 1.4426950408889634 + ROUNDER;
    double k = shifted - ROUNDER;
    return new Reduced(Words.low(DoubleBits.bits(shifted)), k, x - k * LN2_HEAD, k * -LN2_TAIL);
  }

  /** Multiplies a number near 1 by a power of two that may itself be out of range. */
  private static double scale(double x, int k) {
    return DoubleBits.addToExponent(x, k >> 1) * powerOfTwo(k - (k >> 1));
  }

  /** Scales the power of a reduced argument to that of the whole one, which is {@code x}. */
  private static double restore(double power, int k, double x) {
    double result = DoubleBits.addToExponent(power, k);
    if (!below(x, 704)) {
      result = below(x, 750) ? scale(power, k) : outOfRange(x);
    }
    return result;
  }

  public static double exp(double x) {
    Reduced reduced = reduce(x);
    double r = hornerStep(reduced.turns, -LN2_TAIL, reduced.head);
    return restore(hornerStep(hornerStep(polynomial(EXP, r), r, 1), r, 1), reduced.k, x);
  }

  /** The same with one rounding, so that a result that a double can hold is exact. */
  static double exp(DoubleDouble x) {
    Reduced reduced = reduce(x.head());
    double tail = reduced.tail + x.tail();
    double r = reduced.head + tail;
    DoubleDouble first = orderedSum(1, reduced.head);
    double rest = r * r * polynomial(EXP, r) + (tail + first.tail());
    return restore(first.head() + rest, reduced.k, x.head());
  }

  private static double outOfRange(double x) {
    double limit = sign(x) != 0 ? 0 : Double.POSITIVE_INFINITY;
    return Double.isNaN(x) ? x : limit;
  }

  public static double expm1(double x) {
    Reduced reduced = reduce(x);
    double result = scale(scaledExpm1(reduced).value(), reduced.k);
    double beyond = sign(x) != 0 && !Double.isNaN(x) ? -1 : outOfRange(x);
    return below(x, 0x1p-60) ? x : below(x, sign(x) != 0 ? 40 : 750) ? result : beyond;
  }

  /** {@code (e^x - 1) / 2^k}. */
  private static DoubleDouble scaledExpm1(Reduced x) {
    double r = x.head + x.tail;
    DoubleDouble first = orderedSum(1 - powerOfTwo(-Math.min(x.k, 60)), x.head);
    return new DoubleDouble(first.head(), r * r * polynomial(EXP, r) + (x.tail + first.tail()));
  }

  public static double sinh(double x) {
    double result = flipSign(hyperbolic(Math.abs(x), Integer.MIN_VALUE), sign(x));
    return below(x, 0x1p-60) ? x : result;
  }

  public static double cosh(double x) {
    return hyperbolic(Math.abs(x), 0);
  }

  /** Half of {@code e^x} plus or minus {@code e^-x}, from the even and odd parts of {@code e^r}. */
  private static double hyperbolic(double x, int sign) {
    Reduced reduced = reduce(x);
    double r = reduced.head + reduced.tail;
    double square = r * r;
    double other = flipSign(powerOfTwo(-2 * Math.min(reduced.k, 40)), sign);
    double even = square * polynomial(COSH, square) * (1 + other);
    double odd = (r * square * polynomial(SINH, square) + reduced.tail) * (1 - other);
    DoubleDouble first = orderedSum(1 + other, reduced.head);
    double sum = first.head() + (even + odd + first.tail() - other * reduced.head);
    double result = scale(sum, reduced.k - 1);
    return below(x, 750) ? result : outOfRange(x);
  }

  public static double tanh(double x) {
    Reduced reduced = reduce(2 * Math.abs(x));
    DoubleDouble top = scaledExpm1(reduced).normalised();
    double two = powerOfTwo(1 - reduced.k);
    DoubleDouble sum = orderedSum(Math.max(top.head(), two), Math.min(top.head(), two));
    double size = top.over(new DoubleDouble(sum.head(), sum.tail() + top.tail())).value();
    double result = flipSign(below(x, 20) ? size : 1, sign(x));
    return below(x, 0x1p-60) || Double.isNaN(x) ? x : result;
  }
}
