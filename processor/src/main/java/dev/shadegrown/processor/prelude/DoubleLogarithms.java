package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.DoubleBits.INFINITY_BITS;
import static dev.shadegrown.processor.prelude.DoubleBits.below;
import static dev.shadegrown.processor.prelude.DoubleBits.bits;
import static dev.shadegrown.processor.prelude.DoubleBits.magnitude;
import static dev.shadegrown.processor.prelude.DoubleBits.sign;
import static dev.shadegrown.processor.prelude.DoubleDouble.orderedSum;
import static dev.shadegrown.processor.prelude.DoubleExponentials.LN2_HEAD;
import static dev.shadegrown.processor.prelude.DoubleExponentials.LN2_TAIL;
import static dev.shadegrown.processor.prelude.Polynomials.hornerStep;
import static dev.shadegrown.processor.prelude.Polynomials.polynomial;
import static dev.shadegrown.processor.prelude.Words.high;
import static dev.shadegrown.processor.prelude.Words.join;
import static dev.shadegrown.processor.prelude.Words.low;

import dev.shadegrown.Builtins;
import dev.shadegrown.processor.prelude.DoubleBits.Unpacked;

/**
 * Logarithms, powers and roots. With {@code s = f / (2 + f)}, the logarithm of {@code 1 + f} is
 * {@code 2 atanh s}, whose series has only odd powers.
 */
public final class DoubleLogarithms {
  /** {@code (2 atanh s - 2 s) / s^3} in {@code s^2}, for {@code |s|} up to 0.172. */
  private static final double[] LOG = {
    0.14797501657056847,
    0.1531390381624601,
    0.18183569719001433,
    0.22222198476358182,
    0.285714287432593,
    0.39999999999411107,
    0.6666666666666735
  };

  /** The same less its first term of 2/3, over {@code s^2}. */
  private static final double[] PRECISE_LOG = {
    0.11990424630953543,
    0.11674649310636842,
    0.1333632574028593,
    0.15384556655062978,
    0.18181818873474676,
    0.2222222221751075,
    0.2857142857144522,
    0.3999999999999998
  };

  private DoubleLogarithms() {}

  /** The high word of √½. */
  private static final int ROOT_OF_HALF = 0x3FE6A09E;

  /** A magnitude as {@code 2^k (1 + f)}, where {@code 1 + f} is within a factor of √2 of 1. */
  private record Reduced(double k, double f) {}

  private static Reduced reduce(double x) {
    long normal = magnitude(x);
    int shift = 0;
    if (high(normal) < 0x100000) {
      normal = bits(Math.abs(x) * 0x1p54);
      shift = 54;
    }
    int above = high(normal) - ROOT_OF_HALF;
    double near = Double.longBitsToDouble(join(low(normal), (above & 0xFFFFF) + ROOT_OF_HALF));
    return new Reduced((above >> 20) - shift, near - 1);
  }

  public static double log(double x) {
    return inDomain(x, logPlus(x, -0.0));
  }

  public static double log1p(double x) {
    double sum = 1 + x;
    // What the sum lost, times the logarithm's slope.
    double result = inDomain(sum, logPlus(sum, (x - (sum - 1)) / sum));
    return below(x, 0x1p-60) ? x : result;
  }

  private static double logPlus(double x, double small) {
    Reduced reduced = reduce(x);
    double f = reduced.f;
    double s = Polynomials.nearQuotient(f, 2 + f);
    double square = s * s;
    // 2 s is f - s f, in which the rounding of s counts for little.
    double factor = square * polynomial(LOG, square) - f;
    return reduced.k * LN2_HEAD + (f + (s * factor + hornerStep(reduced.k, LN2_TAIL, small)));
  }

  private static double inDomain(double x, double logarithm) {
    double result = logarithm;
    if (!Words.lessUnsigned(high(bits(x)) - 1, high(INFINITY_BITS) - 1)) {
      double special =
          magnitude(x) == 0 ? Double.NEGATIVE_INFINITY : bits(x) == INFINITY_BITS ? x : Double.NaN;
      result = high(bits(x)) == 0 && magnitude(x) != 0 ? logarithm : special;
    }
    return result;
  }

  /** The logarithm of a magnitude to about 64 bits, since a power magnifies its error 700 times. */
  private static DoubleDouble preciseLog(double x) {
    Reduced reduced = reduce(x);
    DoubleDouble s = new DoubleDouble(reduced.f, -0.0).over(orderedSum(2, reduced.f));
    DoubleDouble square = s.times(s);
    double z = square.value();
    DoubleDouble series =
        orderedSum(2.0 / 3, z * polynomial(PRECISE_LOG, z) + 0x1.5555555555555p-55);
    DoubleDouble rest = square.times(s).times(series);
    DoubleDouble first = orderedSum(reduced.k * LN2_HEAD, 2 * s.head());
    DoubleDouble second = orderedSum(first.head(), rest.head());
    double small = first.tail() + second.tail() + reduced.k * LN2_TAIL + rest.tail();
    return new DoubleDouble(second.head(), small + 2 * s.tail());
  }

  public static double log10(double x) {
    DoubleDouble perDecade = new DoubleDouble(0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57);
    return inDomain(x, preciseLog(x).times(perDecade).value());
  }

  public static double pow(double x, double y) {
    // Past 2^70, every base but 1 is out of range.
    double bounded = below(y, 0x1p70) ? y : Math.copySign(0x1p70, y);
    double size =
        DoubleExponentials.exp(preciseLog(x).times(new DoubleDouble(bounded, -0.0)).normalised());
    if (magnitude(x) == 0 || Double.isInfinite(x)) {
      size = (magnitude(x) == 0) == (sign(y) == 0) ? 0 : Double.POSITIVE_INFINITY;
    }
    // The power of two of the exponent's last set bit tells whole from broken, and odd from even.
    int last =
        DoubleBits.exponent(magnitude(y))
            + Long.numberOfTrailingZeros(DoubleBits.significand(magnitude(y)))
            - 1075;
    boolean undefined =
        Double.isNaN(x)
            || Double.isNaN(y)
            || (last < 0 && sign(x) != 0 && magnitude(x) != 0 && Double.isFinite(x))
            || (Double.isInfinite(y) && magnitude(x) == bits(1));
    double result = DoubleBits.flipSign(size, last == 0 ? sign(x) : 0);
    return magnitude(y) == 0 ? 1 : undefined ? Double.NaN : result;
  }

  public static double cbrt(double x) {
    Unpacked parts = DoubleBits.unpack(magnitude(x));
    int third = Words.quotient(parts.exponent() + 60, 3);
    int spare = parts.exponent() + 60 - 3 * third;
    double cube = Double.longBitsToDouble(parts.significand() + join(0, (1022 + spare) << 20));
    float guess = Builtins.exp2(Builtins.log2((float) cube) * (1f / 3));
    // With 17 bits, the guess has an exact cube. The series of (1 + e)^(1/3) corrects it.
    double root = Float.intBitsToFloat((Float.floatToRawIntBits(guess) + 64) & -128);
    double near = root * root * root;
    double e = (cube - near) / near;
    double size = root + root * e * (1.0 / 3 + e * (-1.0 / 9 + e * (5.0 / 81)));
    double result = DoubleBits.flipSign(DoubleBits.addToExponent(size, third - 361), sign(x));
    return magnitude(x) == 0 || parts.exponent() == 0x7FF ? x : result;
  }

  public static double hypot(double x, double y) {
    int exponent = DoubleBits.exponent(Math.max(magnitude(x), magnitude(y)));
    // A power of two keeps the squares in range and adds no rounding.
    int shift = exponent > 1023 + 400 ? -600 : exponent < 1023 - 400 ? 600 : 0;
    double a = x * DoubleBits.powerOfTwo(shift);
    double b = y * DoubleBits.powerOfTwo(shift);
    double result = Math.sqrt(a * a + b * b) * DoubleBits.powerOfTwo(-shift);
    return Double.isInfinite(x) || Double.isInfinite(y) ? Double.POSITIVE_INFINITY : result;
  }
}
