package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.Words.high;
import static dev.shadegrown.processor.prelude.Words.join;
import static dev.shadegrown.processor.prelude.Words.lessUnsigned;
import static dev.shadegrown.processor.prelude.Words.low;
import static dev.shadegrown.processor.prelude.Words.magnitudeBits;

import dev.shadegrown.internal.Intrinsic;

/** Operators and casts that GPUs lack, or define otherwise than Java. */
public final class Operators {
  private Operators() {}

  public static long add(long a, long b) {
    int sum = low(a) + low(b);
    return join(sum, high(a) + high(b) + (lessUnsigned(sum, low(a)) ? 1 : 0));
  }

  public static long subtract(long a, long b) {
    return join(low(a) - low(b), high(a) - high(b) - (lessUnsigned(low(a), low(b)) ? 1 : 0));
  }

  public static long multiply(long a, long b) {
    return join(
        low(a) * low(b), Words.productHigh(low(a), low(b)) + low(a) * high(b) + high(a) * low(b));
  }

  public static long divide(long a, long b) {
    long magnitude = JavaLong.divideUnsigned(JavaMath.abs(a), JavaMath.abs(b));
    return (high(a) ^ high(b)) < 0 ? negate(magnitude) : magnitude;
  }

  public static long remainder(long a, long b) {
    return subtract(a, multiply(divide(a, b), b));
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

  @Intrinsic(wgsl = "(($0) & ($1))", glsl = "(($0) & ($1))")
  public static long and(long a, long b) {
    return a & b;
  }

  @Intrinsic(wgsl = "(($0) | ($1))", glsl = "(($0) | ($1))")
  public static long or(long a, long b) {
    return a | b;
  }

  @Intrinsic(wgsl = "(($0) ^ ($1))", glsl = "(($0) ^ ($1))")
  public static long xor(long a, long b) {
    return a ^ b;
  }

  @Intrinsic(wgsl = "(~($0))", glsl = "(~($0))")
  public static long not(long a) {
    return ~a;
  }

  public static long negate(long a) {
    return join(-low(a), low(a) == 0 ? -high(a) : ~high(a));
  }

  public static long shiftLeft(long a, int count) {
    int moved = low(a) << count;
    return (count & 32) != 0
        ? join(0, moved)
        : join(moved, high(a) << count | low(a) >>> 1 >>> ~count);
  }

  public static long shiftRight(long a, int count) {
    int moved = high(a) >> count;
    return (count & 32) != 0
        ? join(moved, high(a) >> 31)
        : join(low(a) >>> count | high(a) << 1 << ~count, moved);
  }

  public static long shiftRightUnsigned(long a, int count) {
    int moved = high(a) >>> count;
    return (count & 32) != 0
        ? join(moved, 0)
        : join(low(a) >>> count | high(a) << 1 << ~count, moved);
  }

  @Intrinsic(wgsl = "all(($0) == ($1))", glsl = "(($0) == ($1))")
  public static boolean equal(long a, long b) {
    return a == b;
  }

  public static boolean less(long a, long b) {
    return high(a) == high(b) ? lessUnsigned(low(a), low(b)) : high(a) < high(b);
  }

  public static long toLong(int x) {
    return join(x, x >> 31);
  }

  public static long toLong(float x) {
    int bits = magnitudeBits(x);
    if (bits >= 0x5F000000) {
      return bits > 0x7F800000 ? 0 : x < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    if (bits < 0x4F000000) {
      return toLong(Words.truncate(x));
    }
    long magnitude = shiftLeft(join((bits & 0x7FFFFF) | 0x800000, 0), (bits >> 23) - 150);
    return x < 0 ? negate(magnitude) : magnitude;
  }

  @Intrinsic(wgsl = "($0).x", glsl = "($0).x")
  public static int toInt(long x) {
    return (int) x;
  }

  public static int toInt(float x) {
    int bits = magnitudeBits(x);
    int saturated = bits > 0x7F800000 ? 0 : (Float.floatToRawIntBits(x) >> 31) ^ Integer.MAX_VALUE;
    return bits < 0x4F000000 ? Words.truncate(x) : saturated;
  }

  public static float toFloat(long x) {
    long magnitude = JavaMath.abs(x);
    int shift = 32 - Integer.numberOfLeadingZeros(high(magnitude));
    // A sticky bit stands for all that is shifted out, so that the one rounding is right.
    int sticky = shift > 0 && low(magnitude) << -shift != 0 ? 1 : 0;
    float result =
        Words.unsignedToFloat(low(shiftRightUnsigned(magnitude, shift)) | sticky)
            * Words.powerOfTwo(shift);
    return high(x) < 0 ? -result : result;
  }
}
