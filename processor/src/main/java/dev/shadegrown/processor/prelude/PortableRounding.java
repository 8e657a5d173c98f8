package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.DoubleBits.INFINITY_BITS;
import static dev.shadegrown.processor.prelude.DoubleBits.bits;
import static dev.shadegrown.processor.prelude.DoubleBits.exponent;
import static dev.shadegrown.processor.prelude.DoubleBits.magnitude;
import static dev.shadegrown.processor.prelude.DoubleBits.sign;
import static dev.shadegrown.processor.prelude.DoubleBits.signed;
import static dev.shadegrown.processor.prelude.DoubleBits.significand;
import static dev.shadegrown.processor.prelude.Words.high;
import static dev.shadegrown.processor.prelude.Words.join;
import static dev.shadegrown.processor.prelude.Words.low;

/** The casts to and from a {@link PortableDouble}, and its rounding to whole numbers. */
public final class PortableRounding {
  private static final long ONE_BITS = 0x3FF0000000000000L;
  private static final long HALF_BITS = 0x3FE0000000000000L;

  private PortableRounding() {}

  public static double toDouble(int x) {
    long exact = scaledWord(Math.abs(x), 1023);
    return signed(x & Integer.MIN_VALUE, exact);
  }

  public static double toDouble(float x) {
    int size = Words.magnitudeBits(x);
    long result = join(size << 29, (size >> 3) + (size >= 0x7F800000 ? 0x70000000 : 0x38000000));
    if (size < 0x800000) {
      result = scaledWord(size, 1023 - 149);
    }
    return signed(Float.floatToRawIntBits(x) & Integer.MIN_VALUE, result);
  }

  /** The bits of an unsigned word times {@code 2^(exponent - 1023)}. */
  private static long scaledWord(int word, int exponent) {
    int shift = Integer.numberOfLeadingZeros(word);
    int top = word << shift;
    return word == 0 ? 0 : join(top << 21, (top >>> 11) + ((exponent + 30 - shift) << 20));
  }

  public static double toDouble(long x) {
    long size = Math.abs(x);
    int shift = Long.numberOfLeadingZeros(size);
    // Only 2^63 fills the top bit, so no set bit is lost.
    long result = DoubleBits.round(size << shift >>> 1, 1086 - shift);
    return signed(high(x) & Integer.MIN_VALUE, x == 0 ? 0 : result);
  }

  public static float toFloat(double x) {
    int exponent = exponent(magnitude(x)) - (1023 - 127);
    // Seven bits stay below those that a float keeps.
    int kept =
        low(DoubleBits.shiftSticky(significand(magnitude(x)), 22 + Math.max(1 - exponent, 0)));
    int rounded = ((kept + 0x3F + (kept >> 7 & 1)) >>> 7) + (Math.max(exponent - 1, 0) << 23);
    int beyond = magnitude(x) > INFINITY_BITS ? 0x7FC00000 : 0x7F800000;
    return Float.intBitsToFloat(sign(x) | (exponent >= 0xFF ? beyond : rounded));
  }

  public static int toInt(double x) {
    int exponent = exponent(magnitude(x)) - 1023;
    int size = exponent < 0 ? 0 : low(bits(x) >>> 21 | 1L << 31) >>> (31 - exponent);
    int saturated = Double.isNaN(x) ? 0 : high(bits(x)) >> 31 ^ Integer.MAX_VALUE;
    return exponent > 30 ? saturated : bits(x) < 0 ? -size : size;
  }

  public static long toLong(double x) {
    int exponent = exponent(magnitude(x)) - 1023;
    long size = exponent < 0 ? 0 : (bits(x) << 11 | Long.MIN_VALUE) >>> (63 - exponent);
    long saturated = Double.isNaN(x) ? 0 : bits(x) >> 63 ^ Long.MAX_VALUE;
    return exponent > 62 ? saturated : bits(x) < 0 ? -size : size;
  }

  public static double floor(double x) {
    return whole(x, sign(x) != 0);
  }

  public static double ceil(double x) {
    return whole(x, sign(x) == 0);
  }

  /** Rounds towards zero, or away from it. */
  private static double whole(double x, boolean away) {
    long size = magnitude(x);
    long fraction = fractionBits(size);
    long small = away && size != 0 ? ONE_BITS : 0;
    return signed(sign(x), size < ONE_BITS ? small : (size + (away ? fraction : 0)) & ~fraction);
  }

  public static double rint(double x) {
    long size = magnitude(x);
    long fraction = fractionBits(size);
    // The exponent of 1 is odd, so its last bit can stand for the implicit one.
    long odd = fraction != 0 && (size & (fraction + 1)) != 0 ? 1 : 0;
    long small = size > HALF_BITS ? ONE_BITS : 0;
    return signed(sign(x), size < ONE_BITS ? small : (size + (fraction >> 1) + odd) & ~fraction);
  }

  /** A mask of the bits after the point, in a magnitude of at least 1. */
  private static long fractionBits(long magnitude) {
    return 0xFFFFFFFFFFFFFL >> Math.min(exponent(magnitude) - 1023, 52);
  }
}
