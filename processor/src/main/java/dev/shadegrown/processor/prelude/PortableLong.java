package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.Words.high;
import static dev.shadegrown.processor.prelude.Words.join;
import static dev.shadegrown.processor.prelude.Words.lessUnsigned;
import static dev.shadegrown.processor.prelude.Words.low;
import static dev.shadegrown.processor.prelude.Words.magnitudeBits;

import dev.shadegrown.internal.Intrinsic;

/** The operators and casts of a long, in two words. No divisor is zero. */
public final class PortableLong {
  private PortableLong() {}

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

  public static long product(int a, int b) {
    return join(a * b, Words.productHigh(a, b));
  }

  public static long divide(long a, long b) {
    long magnitude = unsignedQuotient(Math.abs(a), Math.abs(b));
    return (high(a) ^ high(b)) < 0 ? negate(magnitude) : magnitude;
  }

  public static long unsignedQuotient(long a, long b) {
    if (high(b) == 0) {
      int upper = Words.quotient(high(a), low(b));
      int left = high(a) - upper * low(b);
      return join(
          left == 0 ? Words.quotient(low(a), low(b)) : wideQuotient(join(low(a), left), low(b)),
          upper);
    }
    // The divisor's top 32 bits give a quotient that is right or one too high.
    int shift = Integer.numberOfLeadingZeros(high(b));
    int guess = wideQuotient(a >>> 1, high(b << shift)) >>> (31 - shift);
    long below = join(guess == 0 ? 0 : guess - 1, 0);
    return Words.belowUnsigned(a - below * b, b) ? below : below + 1;
  }

  /** Divides an unsigned long by a word that is greater than its high word, 16 bits at a time. */
  private static int wideQuotient(long dividend, int divisor) {
    int shift = Integer.numberOfLeadingZeros(divisor);
    int scaled = divisor << shift;
    long n = dividend << shift;
    int upper = quotientDigit(high(n), low(n) >>> 16, scaled);
    int left = (high(n) << 16 | low(n) >>> 16) - upper * scaled;
    return upper << 16 | quotientDigit(left, low(n) & 0xFFFF, scaled);
  }

  private static int quotientDigit(int top, int next, int divisor) {
    // With the divisor's top bit set, a guess from its upper half is at most two too high.
    int digit = Words.quotient(top, divisor >>> 16);
    int left = top - digit * (divisor >>> 16);
    while (left >>> 16 == 0
        && (digit >>> 16 != 0 || lessUnsigned(left << 16 | next, digit * (divisor & 0xFFFF)))) {
      digit--;
      left += divisor >>> 16;
    }
    return digit;
  }

  public static long remainder(long a, long b) {
    return a - Words.divide(a, b) * b;
  }

  @Intrinsic(wgsl = "(($0) & ($1))", glsl = "(($0) & ($1))")
  public static long and(long a, long b) {
    return a & b;
  }

  /** Word by word, since SwiftShader folds this and the next two wrongly on some zero vectors. */
  public static long or(long a, long b) {
    return join(low(a) | low(b), high(a) | high(b));
  }

  public static long xor(long a, long b) {
    return join(low(a) ^ low(b), high(a) ^ high(b));
  }

  public static long not(long a) {
    return join(~low(a), ~high(a));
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

  public static boolean equal(long a, long b) {
    return low(a) == low(b) && high(a) == high(b);
  }

  public static boolean less(long a, long b) {
    return high(a) == high(b) ? lessUnsigned(low(a), low(b)) : high(a) < high(b);
  }

  public static boolean notEqual(long a, long b) {
    return !equal(a, b);
  }

  public static boolean lessEqual(long a, long b) {
    boolean greater = b < a;
    return !greater;
  }

  public static boolean greater(long a, long b) {
    return b < a;
  }

  public static boolean greaterEqual(long a, long b) {
    boolean less = a < b;
    return !less;
  }

  public static long min(long a, long b) {
    return a < b ? a : b;
  }

  public static long max(long a, long b) {
    return a < b ? b : a;
  }

  public static long abs(long a) {
    return high(a) < 0 ? -a : a;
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

  public static float toFloat(long x) {
    long magnitude = Math.abs(x);
    int shift = 32 - Integer.numberOfLeadingZeros(high(magnitude));
    // A sticky bit stands for all that is shifted out, so that the one rounding is right.
    int sticky = shift > 0 && low(magnitude) << -shift != 0 ? 1 : 0;
    float result =
        Words.unsignedToFloat(low(shiftRightUnsigned(magnitude, shift)) | sticky)
            * Words.powerOfTwo(shift);
    return high(x) < 0 ? -result : result;
  }
}
