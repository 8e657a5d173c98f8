package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.Words.high;
import static dev.shadegrown.processor.prelude.Words.join;
import static dev.shadegrown.processor.prelude.Words.low;

/** Takes a double's bits apart, and puts them together with IEEE 754's rounding. */
public final class DoubleBits {
  static final long INFINITY_BITS = 0x7FF0000000000000L;
  static final long NAN_BITS = 0x7FF8000000000000L;

  private DoubleBits() {}

  static long bits(double x) {
    return Double.doubleToRawLongBits(x);
  }

  /** The bits without the sign, which order magnitudes, with NaN above infinity. */
  static long magnitude(double x) {
    return bits(x) & Long.MAX_VALUE;
  }

  /** The sign bit, where an int has it. */
  static int sign(double x) {
    return high(bits(x)) & Integer.MIN_VALUE;
  }

  static double signed(int sign, long magnitude) {
    return Double.longBitsToDouble(magnitude | join(0, sign));
  }

  /** Negates a value if {@code sign} has its sign bit set. */
  static double flipSign(double x, int sign) {
    return Double.longBitsToDouble(bits(x) ^ join(0, sign & Integer.MIN_VALUE));
  }

  /** The biased exponent, which for a subnormal is that of the least normal number. */
  static int exponent(long magnitude) {
    return Math.max(high(magnitude) >> 20, 1);
  }

  /** The fraction, with the implicit bit 52 of a normal number. */
  static long significand(long magnitude) {
    return join(low(magnitude), Math.min(high(magnitude), (high(magnitude) & 0xFFFFF) | 0x100000));
  }

  /**
   * A magnitude as {@code significand * 2^(exponent - 1075)}.
   *
   * @param significand with its leading bit at 52, unless it is zero
   */
  record Unpacked(long significand, int exponent) {}

  static Unpacked unpack(long magnitude) {
    long significand = significand(magnitude);
    int exponent = exponent(magnitude);
    if (high(magnitude) < 0x100000) {
      int shift = Long.numberOfLeadingZeros(significand) - 11;
      significand <<= shift;
      exponent -= shift;
    }
    return new Unpacked(significand, exponent);
  }

  /** Shifts a natural number right, and sets bit 0 if any bit that was set is lost. */
  static long shiftSticky(long x, int count) {
    int bounded = Math.min(count, 63);
    long kept = x >>> bounded;
    return kept | join(kept << bounded != x ? 1 : 0, 0);
  }

  /**
   * Rounds {@code significand * 2^(exponent - 1085)} to the nearest magnitude, ties to even. The
   * leading bit is at 62, or lower if the exponent is 1.
   */
  static long round(long significand, int exponent) {
    long rounded = (significand + join(0x1FF + (low(significand) >> 10 & 1), 0)) >>> 10;
    // The leading bit, and any carry out of it, adds to the exponent.
    return exponent >= 0x7FF
        ? INFINITY_BITS
        : join(low(rounded), high(rounded) + ((exponent - 1) << 20));
  }

  /** The same, for a leading bit at 62 and an exponent that may be below 1. */
  static long roundAny(long significand, int exponent) {
    long aligned = significand;
    if (exponent < 1) {
      aligned = shiftSticky(significand, 1 - exponent);
    }
    return round(aligned, Math.max(exponent, 1));
  }

  /** For an exponent from -1022 to 1023. */
  static double powerOfTwo(int exponent) {
    return Double.longBitsToDouble(join(0, (exponent + 1023) << 20));
  }

  /** Multiplies by a power of two, where the operand and the result are both normal. */
  static double addToExponent(double x, int exponent) {
    return Double.longBitsToDouble(join(low(bits(x)), high(bits(x)) + (exponent << 20)));
  }

  /** Whether a magnitude is under a limit whose low word is zero; false for NaN. */
  static boolean below(double x, double limit) {
    return high(magnitude(x)) < high(bits(limit));
  }
}
