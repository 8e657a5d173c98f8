package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.Words.high;
import static dev.shadegrown.processor.prelude.Words.join;
import static dev.shadegrown.processor.prelude.Words.low;

import dev.shadegrown.internal.Intrinsic;
import dev.shadegrown.internal.Operation;

/** The methods of {@link Math} on ints and longs, which {@link JavaMath} inherits. */
public class IntegerMath {
  IntegerMath() {}

  @Intrinsic(operation = Operation.MIN, wgsl = "min($0, $1)", glsl = "min($0, $1)")
  public static int min(int a, int b) {
    return Math.min(a, b);
  }

  @Intrinsic(operation = Operation.MAX, wgsl = "max($0, $1)", glsl = "max($0, $1)")
  public static int max(int a, int b) {
    return Math.max(a, b);
  }

  @Intrinsic(operation = Operation.ABS, wgsl = "abs($0)", glsl = "abs($0)")
  public static int abs(int a) {
    return Math.abs(a);
  }

  public static int clamp(long value, int min, int max) {
    if (min > max) {
      throw new IllegalArgumentException(min + " > " + max);
    }
    int word =
        high(value) == low(value) >> 31 ? low(value) : (high(value) >> 31) ^ Integer.MAX_VALUE;
    return min(max(word, min), max);
  }

  public static long clamp(long value, long min, long max) {
    if (min > max) {
      throw new IllegalArgumentException("min > max");
    }
    return Math.min(Math.max(value, min), max);
  }

  public static int floorDiv(int a, int b) {
    int quotient = a / b;
    return (a ^ b) < 0 && quotient * b != a ? quotient - 1 : quotient;
  }

  public static long floorDiv(long a, long b) {
    long quotient = a / b;
    return (a ^ b) < 0 && quotient * b != a ? quotient - 1 : quotient;
  }

  public static long floorDiv(long a, int b) {
    return floorDiv(a, (long) b);
  }

  public static int ceilDiv(int a, int b) {
    int quotient = a / b;
    return (a ^ b) >= 0 && quotient * b != a ? quotient + 1 : quotient;
  }

  public static long ceilDiv(long a, long b) {
    long quotient = a / b;
    return (a ^ b) >= 0 && quotient * b != a ? quotient + 1 : quotient;
  }

  public static long ceilDiv(long a, int b) {
    return ceilDiv(a, (long) b);
  }

  public static int floorMod(int a, int b) {
    int left = a % b;
    // Tests of the remainder itself let the proofs see that the result is an index below b.
    return b > 0 ? (left < 0 ? left + b : left) : (left > 0 ? left + b : left);
  }

  public static long floorMod(long a, long b) {
    long left = a % b;
    return (a ^ b) < 0 && left != 0 ? left + b : left;
  }

  public static int floorMod(long a, int b) {
    return (int) floorMod(a, (long) b);
  }

  public static int ceilMod(int a, int b) {
    int left = a % b;
    return (a ^ b) >= 0 && left != 0 ? left - b : left;
  }

  public static long ceilMod(long a, long b) {
    long left = a % b;
    return (a ^ b) >= 0 && left != 0 ? left - b : left;
  }

  public static int ceilMod(long a, int b) {
    return (int) ceilMod(a, (long) b);
  }

  public static long multiplyFull(int a, int b) {
    return join(a * b, high(Words.product(a, b)) - (a >> 31 & b) - (b >> 31 & a));
  }

  public static long multiplyHigh(long a, long b) {
    return unsignedMultiplyHigh(a, b) - (a >> 63 & b) - (b >> 63 & a);
  }

  public static long unsignedMultiplyHigh(long a, long b) {
    return Int128.product(a, b).upper();
  }

  public static int addExact(int a, int b) {
    int result = a + b;
    if (((a ^ result) & (b ^ result)) < 0) {
      throw new ArithmeticException("integer overflow");
    }
    return result;
  }

  public static long addExact(long a, long b) {
    long result = a + b;
    if (((a ^ result) & (b ^ result)) < 0) {
      throw new ArithmeticException("long overflow");
    }
    return result;
  }

  public static int subtractExact(int a, int b) {
    int result = a - b;
    if (((a ^ b) & (a ^ result)) < 0) {
      throw new ArithmeticException("integer overflow");
    }
    return result;
  }

  public static long subtractExact(long a, long b) {
    long result = a - b;
    if (((a ^ b) & (a ^ result)) < 0) {
      throw new ArithmeticException("long overflow");
    }
    return result;
  }

  public static int multiplyExact(int a, int b) {
    return toIntExact(multiplyFull(a, b));
  }

  public static long multiplyExact(long a, int b) {
    return multiplyExact(a, (long) b);
  }

  public static long multiplyExact(long a, long b) {
    long result = a * b;
    if (multiplyHigh(a, b) != result >> 63) {
      throw new ArithmeticException("long overflow");
    }
    return result;
  }

  public static int unsignedMultiplyExact(int a, int b) {
    if (Words.productHigh(a, b) != 0) {
      throw new ArithmeticException("integer overflow");
    }
    return a * b;
  }

  public static long unsignedMultiplyExact(long a, int b) {
    return unsignedMultiplyExact(a, join(b, 0));
  }

  public static long unsignedMultiplyExact(long a, long b) {
    if (unsignedMultiplyHigh(a, b) != 0) {
      throw new ArithmeticException("long overflow");
    }
    return a * b;
  }

  public static int powExact(int base, int exponent) {
    if (exponent < 0) {
      throw new ArithmeticException("negative exponent");
    }
    int result = 1;
    for (int bit = 31 - Integer.numberOfLeadingZeros(exponent); bit >= 0; bit--) {
      result = multiplyExact(result, result);
      result = multiplyExact(result, (exponent >> bit & 1) != 0 ? base : 1);
    }
    return result;
  }

  public static long powExact(long base, int exponent) {
    if (exponent < 0) {
      throw new ArithmeticException("negative exponent");
    }
    long result = 1;
    for (int bit = 31 - Integer.numberOfLeadingZeros(exponent); bit >= 0; bit--) {
      result = multiplyExact(result, result);
      result = multiplyExact(result, (exponent >> bit & 1) != 0 ? base : 1);
    }
    return result;
  }

  public static int unsignedPowExact(int base, int exponent) {
    if (exponent < 0) {
      throw new ArithmeticException("negative exponent");
    }
    int result = 1;
    for (int bit = 31 - Integer.numberOfLeadingZeros(exponent); bit >= 0; bit--) {
      result = unsignedMultiplyExact(result, result);
      result = unsignedMultiplyExact(result, (exponent >> bit & 1) != 0 ? base : 1);
    }
    return result;
  }

  public static long unsignedPowExact(long base, int exponent) {
    if (exponent < 0) {
      throw new ArithmeticException("negative exponent");
    }
    long result = 1;
    for (int bit = 31 - Integer.numberOfLeadingZeros(exponent); bit >= 0; bit--) {
      result = unsignedMultiplyExact(result, result);
      result = unsignedMultiplyExact(result, (exponent >> bit & 1) != 0 ? base : 1);
    }
    return result;
  }

  public static int incrementExact(int a) {
    return addExact(a, 1);
  }

  public static long incrementExact(long a) {
    return addExact(a, 1);
  }

  public static int decrementExact(int a) {
    return subtractExact(a, 1);
  }

  public static long decrementExact(long a) {
    return subtractExact(a, 1);
  }

  public static int negateExact(int a) {
    return subtractExact(0, a);
  }

  public static long negateExact(long a) {
    return subtractExact(0, a);
  }

  public static int absExact(int a) {
    if (a == Integer.MIN_VALUE) {
      throw new ArithmeticException("Overflow to represent absolute value of Integer.MIN_VALUE");
    }
    return abs(a);
  }

  public static long absExact(long a) {
    if (a == Long.MIN_VALUE) {
      throw new ArithmeticException("Overflow to represent absolute value of Long.MIN_VALUE");
    }
    return Math.abs(a);
  }

  public static int divideExact(int a, int b) {
    return b == -1 ? negateExact(a) : a / b;
  }

  public static long divideExact(long a, long b) {
    return b == -1 ? negateExact(a) : a / b;
  }

  public static int floorDivExact(int a, int b) {
    return b == -1 ? negateExact(a) : floorDiv(a, b);
  }

  public static long floorDivExact(long a, long b) {
    return b == -1 ? negateExact(a) : floorDiv(a, b);
  }

  public static int ceilDivExact(int a, int b) {
    return b == -1 ? negateExact(a) : ceilDiv(a, b);
  }

  public static long ceilDivExact(long a, long b) {
    return b == -1 ? negateExact(a) : ceilDiv(a, b);
  }

  public static int toIntExact(long x) {
    if (high(x) != low(x) >> 31) {
      throw new ArithmeticException("integer overflow");
    }
    return low(x);
  }
}
