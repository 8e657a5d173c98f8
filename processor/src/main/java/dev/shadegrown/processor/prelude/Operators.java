package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.Words.magnitudeBits;

/** Operators and casts that GPUs define otherwise than Java. */
public final class Operators {
  private Operators() {}

  public static long nonZero(long divisor) {
    if (divisor == 0) {
      throw new ArithmeticException("/ by zero");
    }
    return divisor;
  }

  /** The reciprocal is {@code 2^(64 + shift) / |divisor|}, rounded up, with its top bit set. */
  public static long divideByConstant(long a, long divisor, long reciprocal, int shift) {
    long quotient =
        ((Int128.product(a, reciprocal).upper() - (a >> 63 & reciprocal)) >> shift) - (a >> 63);
    return divisor < 0 ? -quotient : quotient;
  }

  public static long remainderByConstant(long a, long divisor, long reciprocal, int shift) {
    return a - divideByConstant(a, divisor, reciprocal, shift) * divisor;
  }

  public static float remainder(float a, float b) {
    int x = magnitudeBits(a);
    int y = magnitudeBits(b);
    if (y == 0 || x >= 0x7F800000 || y > 0x7F800000) {
      return Float.NaN;
    }
    if (x < y) {
      return a;
    }
    // Long division of the mantissas, taking in up to 8 bits of the exponents' gap at each step.
    int exponent = Math.max(y >> 23, 1);
    int gap = Math.max(x >> 23, 1) - exponent;
    int divisor = Math.min(y, (y & 0x7FFFFF) | 0x800000);
    int left = Math.min(x, (x & 0x7FFFFF) | 0x800000);
    do {
      left = Words.rest(left << Math.min(gap, 8), divisor);
      gap -= 8;
    } while (gap > 0);
    return JavaMath.copySign((float) left * 0x1p-23f * Float.intBitsToFloat(exponent << 23), a);
  }

  public static int toInt(float x) {
    if (Variants.comparisonsSeeNaN()) {
      // wgpu's own cast stops at the least int, and at the last float below the greatest.
      int below = x < 0x1p31f ? Words.truncate(x) : 0;
      return x >= 0x1p31f ? Integer.MAX_VALUE : below;
    }
    int bits = magnitudeBits(x);
    int saturated = bits > 0x7F800000 ? 0 : (Float.floatToRawIntBits(x) >> 31) ^ Integer.MAX_VALUE;
    return bits < 0x4F000000 ? Words.truncate(x) : saturated;
  }
}
