package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.Words.lessUnsigned;

import dev.shadegrown.Builtins;
import dev.shadegrown.internal.Intrinsic;
import dev.shadegrown.internal.Operation;

/** {@link Integer}. */
public final class JavaInteger {
  private JavaInteger() {}

  @Intrinsic(operation = Operation.MIN, wgsl = "min($0, $1)", glsl = "min($0, $1)")
  public static int min(int a, int b) {
    return Integer.min(a, b);
  }

  @Intrinsic(operation = Operation.MAX, wgsl = "max($0, $1)", glsl = "max($0, $1)")
  public static int max(int a, int b) {
    return Integer.max(a, b);
  }

  @Intrinsic(wgsl = "(($0) + ($1))", glsl = "(($0) + ($1))")
  public static int sum(int a, int b) {
    return Integer.sum(a, b);
  }

  @Intrinsic(wgsl = "sign($0)", glsl = "sign($0)")
  public static int signum(int x) {
    return Integer.signum(x);
  }

  public static int hashCode(int x) {
    return x;
  }

  public static int compare(int a, int b) {
    return a < b ? -1 : a == b ? 0 : 1;
  }

  public static int compareUnsigned(int a, int b) {
    return lessUnsigned(a, b) ? -1 : a == b ? 0 : 1;
  }

  public static int divideUnsigned(int a, int b) {
    if (b == 0) {
      throw new ArithmeticException("/ by zero");
    }
    return Words.quotient(a, b);
  }

  public static int remainderUnsigned(int a, int b) {
    if (b == 0) {
      throw new ArithmeticException("/ by zero");
    }
    return Words.rest(a, b);
  }

  @Intrinsic(operation = Operation.ZERO_EXTEND, wgsl = "vec2i($0, 0)", glsl = "ivec2($0, 0)")
  public static long toUnsignedLong(int x) {
    return Integer.toUnsignedLong(x);
  }

  public static int bitCount(int x) {
    return Builtins.countOneBits(x);
  }

  public static int numberOfLeadingZeros(int x) {
    return Builtins.countLeadingZeros(x);
  }

  public static int numberOfTrailingZeros(int x) {
    return Builtins.countTrailingZeros(x);
  }

  public static int reverse(int x) {
    return Builtins.reverseBits(x);
  }

  public static int highestOneBit(int x) {
    return x & (Integer.MIN_VALUE >>> Builtins.countLeadingZeros(x));
  }

  public static int lowestOneBit(int x) {
    return x & -x;
  }

  public static int reverseBytes(int x) {
    return x << 24 | (x & 0xFF00) << 8 | (x >> 8 & 0xFF00) | x >>> 24;
  }

  public static int rotateLeft(int x, int distance) {
    return x << distance | x >>> -distance;
  }

  public static int rotateRight(int x, int distance) {
    return x >>> distance | x << -distance;
  }

  public static int compress(int x, int mask) {
    int result = 0;
    int count = 0;
    for (int left = mask; left != 0; left &= left - 1) {
      result |= (x & left & -left) != 0 ? 1 << count : 0;
      count++;
    }
    return result;
  }

  public static int expand(int x, int mask) {
    int result = 0;
    int count = 0;
    for (int left = mask; left != 0; left &= left - 1) {
      result |= (x >> count & 1) != 0 ? left & -left : 0;
      count++;
    }
    return result;
  }
}
