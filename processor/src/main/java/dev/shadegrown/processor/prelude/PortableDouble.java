package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.DoubleBits.INFINITY_BITS;
import static dev.shadegrown.processor.prelude.DoubleBits.NAN_BITS;
import static dev.shadegrown.processor.prelude.DoubleBits.bits;
import static dev.shadegrown.processor.prelude.DoubleBits.exponent;
import static dev.shadegrown.processor.prelude.DoubleBits.magnitude;
import static dev.shadegrown.processor.prelude.DoubleBits.round;
import static dev.shadegrown.processor.prelude.DoubleBits.roundAny;
import static dev.shadegrown.processor.prelude.DoubleBits.shiftSticky;
import static dev.shadegrown.processor.prelude.DoubleBits.sign;
import static dev.shadegrown.processor.prelude.DoubleBits.signed;
import static dev.shadegrown.processor.prelude.DoubleBits.significand;
import static dev.shadegrown.processor.prelude.DoubleBits.unpack;
import static dev.shadegrown.processor.prelude.Words.high;
import static dev.shadegrown.processor.prelude.Words.join;

import dev.shadegrown.Builtins;
import dev.shadegrown.internal.Intrinsic;
import dev.shadegrown.processor.prelude.DoubleBits.Unpacked;

/**
 * IEEE 754 binary64 arithmetic in integers, for devices with no {@code f64}. A double is held as
 * the long of its bits. Floats only guess digits, whose remainders are then computed exactly.
 */
public final class PortableDouble {
  /** A float guesses a digit of this many bits to within one, at WGSL's worst accuracy. */
  private static final int DIGIT_BITS = 18;

  private PortableDouble() {}

  @Intrinsic(wgsl = "$0", glsl = "$0")
  public static long doubleToRawLongBits(double x) {
    return Double.doubleToRawLongBits(x);
  }

  @Intrinsic(wgsl = "$0", glsl = "$0")
  public static double longBitsToDouble(long bits) {
    return Double.longBitsToDouble(bits);
  }

  public static double negate(double a) {
    return Double.longBitsToDouble(bits(a) ^ Long.MIN_VALUE);
  }

  public static double add(double a, double b) {
    boolean swap = magnitude(a) < magnitude(b);
    long larger = swap ? magnitude(b) : magnitude(a);
    long smaller = swap ? magnitude(a) : magnitude(b);
    boolean opposite = sign(a) != sign(b);
    int exponent = exponent(larger);
    long first = significand(larger) << 9;
    long second = shiftSticky(significand(smaller) << 9, exponent - exponent(smaller));
    long sum = first + (opposite ? -second : second);
    int shift = Math.min(Long.numberOfLeadingZeros(sum) - 1, exponent);
    long rounded = round(sum << shift, exponent + 1 - shift);
    long special = opposite && high(smaller) >= 0x7FF00000 ? NAN_BITS : larger;
    boolean cancels = opposite && larger == smaller;
    int sign = sign(swap ? b : a);
    return signed(cancels ? 0 : sign, exponent == 0x7FF ? special : sum == 0 ? 0 : rounded);
  }

  public static double subtract(double a, double b) {
    return add(a, negate(b));
  }

  public static double multiply(double a, double b) {
    Unpacked x = unpack(magnitude(a));
    Unpacked y = unpack(magnitude(b));
    Int128 product = Int128.product(x.significand() << 10, y.significand() << 11);
    long upper = product.upper() | join(product.lower() != 0 ? 1 : 0, 0);
    int carry = high(upper) >> 30;
    long rounded =
        roundAny(carry != 0 ? upper : upper << 1, x.exponent() + y.exponent() - 1023 + carry);
    boolean zero = high(upper) == 0;
    long result = zero ? 0 : rounded;
    if (Math.max(x.exponent(), y.exponent()) == 0x7FF) {
      result = zero || Double.isNaN(a) || Double.isNaN(b) ? NAN_BITS : INFINITY_BITS;
    }
    return signed(sign(a) ^ sign(b), result);
  }

  /** The sums with a product in them, which the native form may fuse. */
  public static double multiplyAdd(double a, double b, double c) {
    return add(multiply(a, b), c);
  }

  public static double multiplySubtract(double a, double b, double c) {
    return subtract(multiply(a, b), c);
  }

  public static double subtractProduct(double a, double b, double c) {
    return subtract(c, multiply(a, b));
  }

  public static double hornerStep(double a, double b, double c) {
    return multiplyAdd(a, b, c);
  }

  public static double nearQuotient(double a, double b) {
    return a / b;
  }

  public static double divide(double a, double b) {
    Unpacked x = unpack(magnitude(a));
    Unpacked y = unpack(magnitude(b));
    long divisor = y.significand();
    boolean less = x.significand() < divisor;
    long left = less ? x.significand() << 1 : x.significand();
    float reciprocal = 0x1p18f / leading(divisor);
    long quotient = 0;
    for (int step = 0; step < 3; step++) {
      int digit = nearest(leading(left) * reciprocal);
      left = (left << DIGIT_BITS) - digit * divisor;
      quotient = (quotient << DIGIT_BITS) + digit;
    }
    long result =
        roundAny(settle(quotient, left), x.exponent() - y.exponent() + (less ? 1022 : 1023));
    boolean toZero = magnitude(a) == 0 || y.exponent() == 0x7FF;
    boolean toInfinity = magnitude(b) == 0 || x.exponent() == 0x7FF;
    if (toZero || toInfinity) {
      boolean undefined = Double.isNaN(a) || Double.isNaN(b) || (toZero && toInfinity);
      result = undefined ? NAN_BITS : toZero ? 0 : INFINITY_BITS;
    }
    return signed(sign(a) ^ sign(b), result);
  }

  public static double remainder(double a, double b) {
    if (!Double.isFinite(a) || Double.isNaN(b) || magnitude(b) == 0) {
      return Double.NaN;
    }
    if (magnitude(a) < magnitude(b)) {
      return a;
    }
    Unpacked x = unpack(magnitude(a));
    Unpacked y = unpack(magnitude(b));
    long divisor = y.significand();
    float reciprocal = 1 / leading(divisor);
    long left = x.significand();
    for (int gap = x.exponent() - y.exponent(); gap >= 0; gap -= DIGIT_BITS) {
      int step = Math.min(gap, DIGIT_BITS);
      left = (left << step) - nearest(leading(left) * reciprocal * (1 << step)) * divisor;
    }
    left += left < 0 ? divisor : 0;
    int shift = Long.numberOfLeadingZeros(left) - 1;
    long result = roundAny(left << shift, y.exponent() + 10 - shift);
    return signed(sign(a), left == 0 ? 0 : result);
  }

  public static double sqrt(double a) {
    Unpacked x = unpack(magnitude(a));
    long square = (x.exponent() & 1) == 0 ? x.significand() << 1 : x.significand();
    // The root of square * 2^56, in three digits; each corrects the last by Newton's rule.
    float guess = Builtins.sqrt(leading(square));
    float slope = 0.5f / guess;
    long root = nearest(guess * 0x1p4f);
    long left = square - ((root * root) << 16);
    root = (root << DIGIT_BITS) + nearest((int) (left >> 6) * slope * 0x1p4f);
    left = (square << 20) - root * root;
    root = (root << DIGIT_BITS) + nearest((int) (left >> 8) * slope * 0x1p4f);
    left = (square << 56) - root * root;
    long result = round(settle(root, left), (x.exponent() + 1023) >> 1);
    boolean itself = magnitude(a) == 0 || (x.exponent() == 0x7FF && bits(a) > 0);
    return Double.longBitsToDouble(itself ? bits(a) : bits(a) < 0 ? NAN_BITS : result);
  }

  /** Bits 24 to 55 of a signed number, which is all that a guess needs. */
  private static float leading(long x) {
    return (int) (x >> 24);
  }

  private static int nearest(float x) {
    return Words.truncate(Builtins.round(x));
  }

  /** Makes a significand of a 55-bit result that is off by less than one, given its remainder. */
  private static long settle(long result, long remainder) {
    return (result + (remainder >> 63)) << 8 | join(remainder != 0 ? 1 : 0, 0);
  }

  public static double fma(double a, double b, double c) {
    Unpacked x = unpack(magnitude(a));
    Unpacked y = unpack(magnitude(b));
    Unpacked z = unpack(magnitude(c));
    int sign = sign(a) ^ sign(b);
    boolean zero = magnitude(a) == 0 || magnitude(b) == 0;
    if (Math.max(x.exponent(), y.exponent()) == 0x7FF) {
      boolean undefined = zero || Double.isNaN(a) || Double.isNaN(b) || Double.isNaN(c);
      boolean cancels = z.exponent() == 0x7FF && sign != sign(c);
      return signed(sign, undefined || cancels ? NAN_BITS : INFINITY_BITS);
    }
    if (zero || z.exponent() == 0x7FF) {
      int both = sign & sign(c);
      return magnitude(c) == 0 ? Double.longBitsToDouble(join(0, both)) : c;
    }
    // Both terms get their unit at bit 124, which leaves room for a carry and a sign.
    Int128 product = Int128.product(x.significand() << 10, y.significand() << 10);
    Int128 addend = new Int128(z.significand() << 8, 0);
    int exponent = x.exponent() + y.exponent() - 1023;
    int gap = magnitude(c) == 0 ? 0 : exponent - z.exponent();
    Int128 fixed = gap < 0 ? addend : product;
    Int128 moved = (gap < 0 ? product : addend).shiftSticky(Math.abs(gap));
    Int128 sum = fixed.plus(sign == sign(c) ? moved : moved.negate());
    int flip = high(sum.upper()) & Integer.MIN_VALUE;
    Int128 size = flip != 0 ? sum.negate() : sum;
    int shift = size.leadingZeros() - 1;
    long result = roundAny(size.upperSticky(shift), exponent - Math.min(gap, 0) + 2 - shift);
    int first = gap < 0 ? sign(c) : sign;
    return shift == 127 ? 0 : signed(first ^ flip, result);
  }

  public static boolean equal(double a, double b) {
    long size = magnitude(a) | magnitude(b);
    return size == 0 || (bits(a) == bits(b) && size <= INFINITY_BITS);
  }

  public static boolean less(double a, double b) {
    return ordered(a, b) && rank(a) < rank(b);
  }

  public static boolean lessEqual(double a, double b) {
    return ordered(a, b) && rank(a) <= rank(b);
  }

  public static boolean notEqual(double a, double b) {
    return !(a == b);
  }

  public static boolean greater(double a, double b) {
    return b < a;
  }

  public static boolean greaterEqual(double a, double b) {
    return b <= a;
  }

  /**
   * Whether a magnitude is between 2^-450 and 2^450. No operation on such numbers meets a
   * subnormal, an infinity or NaN, so any device's {@code f64} gets it right.
   */
  public static boolean isModerate(double x) {
    return Words.lessUnsigned(high(magnitude(x)) - ((1023 - 450) << 20), 900 << 20);
  }

  private static boolean ordered(double a, double b) {
    return !(Double.isNaN(a) || Double.isNaN(b));
  }

  /** A long that is ordered as the number is; both zeros give 0. */
  private static long rank(double x) {
    long magnitude = magnitude(x);
    return sign(x) != 0 ? -magnitude : magnitude;
  }
}
