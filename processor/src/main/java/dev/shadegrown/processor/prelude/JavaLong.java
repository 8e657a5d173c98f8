package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.Words.high;
import static dev.shadegrown.processor.prelude.Words.join;
import static dev.shadegrown.processor.prelude.Words.low;

import dev.shadegrown.Builtins;

/** {@link Long}. */
public final class JavaLong {
  private JavaLong() {}

  public static long sum(long a, long b) {
    return a + b;
  }

  public static int signum(long x) {
    return high(x) >> 31 | (x != 0 ? 1 : 0);
  }

  public static int hashCode(long x) {
    return low(x) ^ high(x);
  }

  public static int compare(long a, long b) {
    return a < b ? -1 : a == b ? 0 : 1;
  }

  public static int compareUnsigned(long a, long b) {
    return Words.belowUnsigned(a, b) ? -1 : a == b ? 0 : 1;
  }

  public static long divideUnsigned(long a, long b) {
    return Words.unsignedQuotient(a, Operators.nonZero(b));
  }

  public static long remainderUnsigned(long a, long b) {
    return a - divideUnsigned(a, b) * b;
  }

  public static int bitCount(long x) {
    return Builtins.countOneBits(low(x)) + Builtins.countOneBits(high(x));
  }

  public static int numberOfLeadingZeros(long x) {
    return Builtins.countLeadingZeros(high(x))
        + (high(x) == 0 ? Builtins.countLeadingZeros(low(x)) : 0);
  }

  public static int numberOfTrailingZeros(long x) {
    return Builtins.countTrailingZeros(low(x))
        + (low(x) == 0 ? Builtins.countTrailingZeros(high(x)) : 0);
  }

  public static long reverse(long x) {
    return join(Builtins.reverseBits(high(x)), Builtins.reverseBits(low(x)));
  }

  public static long reverseBytes(long x) {
    return join(JavaInteger.reverseBytes(high(x)), JavaInteger.reverseBytes(low(x)));
  }

  public static long highestOneBit(long x) {
    return x & (Long.MIN_VALUE >>> numberOfLeadingZeros(x));
  }

  public static long lowestOneBit(long x) {
    return x & -x;
  }

  public static long rotateLeft(long x, int distance) {
    return x << distance | x >>> -distance;
  }

  public static long rotateRight(long x, int distance) {
    return x >>> distance | x << -distance;
  }

  public static long compress(long x, long mask) {
    long result = 0;
    int count = 0;
    for (long left = mask; left != 0; left &= left - 1) {
      result |= (x & left & -left) != 0 ? 1L << count : 0;
      count++;
    }
    return result;
  }

  public static long expand(long x, long mask) {
    long result = 0;
    int count = 0;
    for (long left = mask; left != 0; left &= left - 1) {
      result |= (x >> count & 1) != 0 ? left & -left : 0;
      count++;
    }
    return result;
  }
}
