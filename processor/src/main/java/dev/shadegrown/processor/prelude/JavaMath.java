package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.Words.high;
import static dev.shadegrown.processor.prelude.Words.join;
import static dev.shadegrown.processor.prelude.Words.low;
import static dev.shadegrown.processor.prelude.Words.magnitudeBits;

import dev.shadegrown.Builtins;
import dev.shadegrown.internal.Intrinsic;

/** {@link Math}, with a float twin for each method on doubles. */
public final class JavaMath {
  private JavaMath() {}

  @Intrinsic(wgsl = "min($0, $1)", glsl = "min($0, $1)")
  public static int min(int a, int b) {
    return Math.min(a, b);
  }

  @Intrinsic(wgsl = "min($0, $1)", glsl = "min($0, $1)")
  public static float min(float a, float b) {
    return Math.min(a, b);
  }

  public static long min(long a, long b) {
    return a < b ? a : b;
  }

  @Intrinsic(wgsl = "max($0, $1)", glsl = "max($0, $1)")
  public static int max(int a, int b) {
    return Math.max(a, b);
  }

  @Intrinsic(wgsl = "max($0, $1)", glsl = "max($0, $1)")
  public static float max(float a, float b) {
    return Math.max(a, b);
  }

  public static long max(long a, long b) {
    return a < b ? b : a;
  }

  @Intrinsic(wgsl = "abs($0)", glsl = "abs($0)")
  public static int abs(int a) {
    return Math.abs(a);
  }

  @Intrinsic(wgsl = "abs($0)", glsl = "abs($0)")
  public static float abs(float a) {
    return Math.abs(a);
  }

  public static long abs(long a) {
    return high(a) < 0 ? -a : a;
  }

  public static int clamp(long value, int min, int max) {
    if (min > max) {
      throw new IllegalArgumentException("min > max");
    }
    int word =
        high(value) == low(value) >> 31 ? low(value) : (high(value) >> 31) ^ Integer.MAX_VALUE;
    return min(max(word, min), max);
  }

  public static long clamp(long value, long min, long max) {
    if (min > max) {
      throw new IllegalArgumentException("min > max");
    }
    return min(max(value, min), max);
  }

  public static float clamp(float value, float min, float max) {
    if (min > max) {
      throw new IllegalArgumentException("min > max");
    }
    return min(max(value, min), max);
  }

  @Intrinsic(wgsl = "sqrt($0)", glsl = "sqrt($0)")
  public static float sqrt(float x) {
    return (float) Math.sqrt(x);
  }

  @Intrinsic(wgsl = "sin($0)", glsl = "sin($0)")
  public static float sin(float x) {
    return (float) Math.sin(x);
  }

  @Intrinsic(wgsl = "cos($0)", glsl = "cos($0)")
  public static float cos(float x) {
    return (float) Math.cos(x);
  }

  @Intrinsic(wgsl = "tan($0)", glsl = "tan($0)")
  public static float tan(float x) {
    return (float) Math.tan(x);
  }

  @Intrinsic(wgsl = "asin($0)", glsl = "asin($0)")
  public static float asin(float x) {
    return (float) Math.asin(x);
  }

  @Intrinsic(wgsl = "acos($0)", glsl = "acos($0)")
  public static float acos(float x) {
    return (float) Math.acos(x);
  }

  @Intrinsic(wgsl = "atan($0)", glsl = "atan($0)")
  public static float atan(float x) {
    return (float) Math.atan(x);
  }

  @Intrinsic(wgsl = "sinh($0)", glsl = "sinh($0)")
  public static float sinh(float x) {
    return (float) Math.sinh(x);
  }

  @Intrinsic(wgsl = "cosh($0)", glsl = "cosh($0)")
  public static float cosh(float x) {
    return (float) Math.cosh(x);
  }

  @Intrinsic(wgsl = "exp($0)", glsl = "exp($0)")
  public static float exp(float x) {
    return (float) Math.exp(x);
  }

  @Intrinsic(wgsl = "log($0)", glsl = "log($0)")
  public static float log(float x) {
    return (float) Math.log(x);
  }

  @Intrinsic(wgsl = "floor($0)", glsl = "floor($0)")
  public static float floor(float x) {
    return (float) Math.floor(x);
  }

  @Intrinsic(wgsl = "ceil($0)", glsl = "ceil($0)")
  public static float ceil(float x) {
    return (float) Math.ceil(x);
  }

  @Intrinsic(wgsl = "round($0)", glsl = "roundEven($0)")
  public static float rint(float x) {
    return (float) Math.rint(x);
  }

  @Intrinsic(wgsl = "sign($0)", glsl = "sign($0)")
  public static float signum(float x) {
    return Math.signum(x);
  }

  @Intrinsic(wgsl = "radians($0)", glsl = "radians($0)")
  public static float toRadians(float x) {
    return (float) Math.toRadians(x);
  }

  @Intrinsic(wgsl = "degrees($0)", glsl = "degrees($0)")
  public static float toDegrees(float x) {
    return (float) Math.toDegrees(x);
  }

  @Intrinsic(wgsl = "(log2($0) * 0.30103)", glsl = "(log2($0) * 0.30103)")
  public static float log10(float x) {
    return (float) Math.log10(x);
  }

  @Intrinsic(wgsl = "fma($0, $1, $2)", glsl = "(($0) * ($1) + ($2))")
  public static float fma(float a, float b, float c) {
    return Math.fma(a, b, c);
  }

  // Some drivers divide two overflowed exponentials, and past 10 the result is 1 anyway.
  @Intrinsic(wgsl = "tanh(clamp($0, -10.0, 10.0))", glsl = "tanh(clamp($0, -10.0, 10.0))")
  public static float tanh(float x) {
    return (float) Math.tanh(x);
  }

  public static int round(float x) {
    // Adding a half first would round twice.
    float below = floor(x);
    return (int) (x - below >= 0.5f ? below + 1 : below);
  }

  public static float pow(float x, float y) {
    boolean whole = y == floor(y);
    if (whole && abs(y) < 32) {
      // Multiplying keeps small powers exact, and costs nothing more for a constant exponent.
      int n = Words.truncate(abs(y));
      float x2 = x * x;
      float x4 = x2 * x2;
      float x8 = x4 * x4;
      float power =
          ((n & 1) != 0 ? x : 1)
              * ((n & 2) != 0 ? x2 : 1)
              * ((n & 4) != 0 ? x4 : 1)
              * ((n & 8) != 0 ? x8 : 1)
              * ((n & 16) != 0 ? x8 * x8 : 1);
      return y < 0 ? 1 / power : power;
    }
    if (x < 0 && !whole) {
      return Float.NaN;
    }
    float magnitude = x != 0 ? Builtins.pow(abs(x), y) : y > 0 ? 0 : Float.POSITIVE_INFINITY;
    return whole && y * 0.5f != floor(y * 0.5f) ? copySign(magnitude, x) : magnitude;
  }

  public static float atan2(float y, float x) {
    // GPUs leave the axes undefined.
    if (y == 0) {
      return copySign(Float.floatToRawIntBits(x) < 0 ? (float) Math.PI : 0, y);
    }
    return x == 0 ? copySign((float) (Math.PI / 2), y) : Builtins.atan2(y, x);
  }

  public static float hypot(float x, float y) {
    float larger = max(abs(x), abs(y));
    // A power of two keeps the squares in range and adds no rounding.
    int shift = larger > 0x1p60f ? -70 : larger < 0x1p-60f ? 80 : 0;
    float scale = Words.powerOfTwo(shift);
    return Builtins.vec2(x, y).mul(scale).length() * Words.powerOfTwo(-shift);
  }

  public static float cbrt(float x) {
    if (x == 0 || !Float.isFinite(x)) {
      return x;
    }
    float guess = Builtins.exp2(Builtins.log2(abs(x)) / 3);
    return copySign(guess + (abs(x) / (guess * guess) - guess) / 3, x);
  }

  public static float log1p(float x) {
    if (abs(x) > 0.25f) {
      return log(1 + x);
    }
    // Near zero, 1 + x would lose x; this is the series of 2 atanh(z).
    float z = x / (2 + x);
    float z2 = z * z;
    return 2 * z * (1 + z2 * (1f / 3 + z2 * (1f / 5 + z2 * (1f / 7))));
  }

  public static float expm1(float x) {
    return abs(x) > 0.25f
        ? exp(x) - 1
        : x * (1 + x * (1f / 2 + x * (1f / 6 + x * (1f / 24 + x * (1f / 120 + x * (1f / 720))))));
  }

  public static float IEEEremainder(float x, float y) {
    float divisor = abs(y);
    // Reducing by twice the divisor keeps the quotient's parity, which settles a tie.
    float left = abs(divisor < 0x1p127f ? x % (divisor + divisor) : x);
    if (left + left > divisor) {
      left -= divisor;
      left = left + left >= divisor ? left - divisor : left;
    }
    return Float.floatToRawIntBits(x) < 0 ? -left : left;
  }

  public static float copySign(float magnitude, float sign) {
    return Float.intBitsToFloat(
        magnitudeBits(magnitude) | (Float.floatToRawIntBits(sign) & Integer.MIN_VALUE));
  }

  public static int getExponent(float x) {
    return (magnitudeBits(x) >> 23) - 127;
  }

  public static float ulp(float x) {
    int exponent = magnitudeBits(x) >> 23;
    return exponent == 255
        ? abs(x)
        : Float.intBitsToFloat(exponent > 23 ? (exponent - 23) << 23 : 1 << max(exponent - 1, 0));
  }

  public static float nextUp(float x) {
    int bits = magnitudeBits(x) == 0 ? 0 : Float.floatToRawIntBits(x);
    return Float.isNaN(x) || bits == 0x7F800000
        ? x
        : Float.intBitsToFloat(bits < 0 ? bits - 1 : bits + 1);
  }

  public static float nextDown(float x) {
    int flipped =
        Float.floatToRawIntBits(
            nextUp(Float.intBitsToFloat(Float.floatToRawIntBits(x) ^ Integer.MIN_VALUE)));
    return Float.intBitsToFloat(flipped ^ Integer.MIN_VALUE);
  }

  public static float nextAfter(float start, float direction) {
    return start < direction
        ? nextUp(start)
        : start > direction ? nextDown(start) : Float.isNaN(start) ? start : direction;
  }

  public static float scalb(float x, int scale) {
    int exponent = getExponent(x);
    if (exponent == -127 || exponent == 128) {
      return x;
    }
    int moved = exponent + Builtins.clamp(scale, -300, 300);
    int kept =
        Float.floatToRawIntBits(x) & (moved < -126 || moved > 127 ? Integer.MIN_VALUE : 0x807FFFFF);
    return Float.intBitsToFloat(kept | Builtins.clamp(moved + 127, 0, 255) << 23);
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
    return (a ^ b) < 0 && left != 0 ? left + b : left;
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
    return join(a * b, Words.productHigh(a, b) - (a >> 31 & b) - (b >> 31 & a));
  }

  public static long multiplyHigh(long a, long b) {
    return unsignedMultiplyHigh(a, b) - (a >> 63 & b) - (b >> 63 & a);
  }

  public static long unsignedMultiplyHigh(long a, long b) {
    long middle = join(high(a), 0) * join(low(b), 0) + join(Words.productHigh(low(a), low(b)), 0);
    long other = join(low(a), 0) * join(high(b), 0) + join(low(middle), 0);
    return join(high(a), 0) * join(high(b), 0) + join(high(middle), 0) + join(high(other), 0);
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
    return a < 0 ? negateExact(a) : a;
  }

  public static long absExact(long a) {
    return a < 0 ? negateExact(a) : a;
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
