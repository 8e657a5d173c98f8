package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.DoubleBits.INFINITY_BITS;
import static dev.shadegrown.processor.prelude.DoubleBits.bits;
import static dev.shadegrown.processor.prelude.DoubleBits.exponent;
import static dev.shadegrown.processor.prelude.DoubleBits.magnitude;
import static dev.shadegrown.processor.prelude.DoubleBits.sign;
import static dev.shadegrown.processor.prelude.DoubleBits.signed;
import static dev.shadegrown.processor.prelude.Words.high;

import dev.shadegrown.processor.prelude.DoubleBits.Unpacked;

/** The methods of {@link Math} on doubles whose results are exact. Both forms use them. */
public final class DoubleMath {
  private DoubleMath() {}

  public static double abs(double x) {
    return Double.longBitsToDouble(magnitude(x));
  }

  public static double min(double a, double b) {
    return Double.isNaN(a) || (order(a) < order(b) && !Double.isNaN(b)) ? a : b;
  }

  public static double max(double a, double b) {
    return Double.isNaN(a) || (order(b) < order(a) && !Double.isNaN(b)) ? a : b;
  }

  /** A long that is ordered as the number is, with the negative zero below the positive one. */
  static long order(double x) {
    return bits(x) ^ bits(x) >> 63 >>> 1;
  }

  public static double copySign(double magnitude, double sign) {
    return signed(sign(sign), magnitude(magnitude));
  }

  public static double signum(double x) {
    double one = copySign(1, x);
    return magnitude(x) == 0 || Double.isNaN(x) ? x : one;
  }

  public static long round(double x) {
    // Adding a half first would round twice.
    double below = Math.floor(x);
    return (long) below + (x - below >= 0.5 ? 1 : 0);
  }

  /** {@code pow(x, 2)}. */
  public static double square(double x) {
    return x * x;
  }

  public static double toRadians(double degrees) {
    return degrees * (Math.PI / 180);
  }

  public static double toDegrees(double radians) {
    return radians * (180 / Math.PI);
  }

  public static int getExponent(double x) {
    return (high(magnitude(x)) >> 20) - 1023;
  }

  public static double ulp(double x) {
    int exponent = exponent(magnitude(x));
    long finite = exponent > 52 ? (long) (exponent - 52) << 52 : 1L << (exponent - 1);
    return Double.longBitsToDouble(exponent == 0x7FF ? magnitude(x) : finite);
  }

  public static double nextUp(double x) {
    long from = magnitude(x) == 0 ? 0 : bits(x);
    long next = from + (from < 0 ? -1 : 1);
    return Double.isNaN(x) || from == INFINITY_BITS ? x : Double.longBitsToDouble(next);
  }

  public static double nextDown(double x) {
    return -nextUp(-x);
  }

  public static double nextAfter(double start, double direction) {
    double same = Double.isNaN(start) ? start : direction;
    return start < direction ? nextUp(start) : start > direction ? nextDown(start) : same;
  }

  public static float nextAfter(float start, double direction) {
    float same = Float.isNaN(start) ? start : (float) direction;
    return start < direction ? Math.nextUp(start) : start > direction ? Math.nextDown(start) : same;
  }

  public static double scalb(double x, int scale) {
    Unpacked parts = DoubleBits.unpack(magnitude(x));
    int exponent = parts.exponent() + Math.max(-2200, Math.min(scale, 2200));
    double scaled = signed(sign(x), DoubleBits.roundAny(parts.significand() << 10, exponent));
    return magnitude(x) == 0 || parts.exponent() == 0x7FF ? x : scaled;
  }

  public static double IEEEremainder(double x, double y) {
    double divisor = Math.abs(y);
    // Reducing by twice the divisor keeps the quotient's parity, which settles a tie.
    double left = Math.abs(x % (divisor + divisor));
    if (left + left > divisor) {
      left -= divisor;
      left = left + left >= divisor ? left - divisor : left;
    }
    return DoubleBits.flipSign(left, sign(x));
  }
}
