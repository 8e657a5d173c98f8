package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.Words.magnitudeBits;

import dev.shadegrown.Builtins;
import dev.shadegrown.internal.Intrinsic;
import dev.shadegrown.internal.Operation;

/** {@link Math}, with a float twin for each method on doubles. */
public final class JavaMath extends IntegerMath {
  private JavaMath() {}

  @Intrinsic(operation = Operation.MIN, wgsl = "min($0, $1)", glsl = "min($0, $1)")
  public static float min(float a, float b) {
    return Math.min(a, b);
  }

  @Intrinsic(operation = Operation.MAX, wgsl = "max($0, $1)", glsl = "max($0, $1)")
  public static float max(float a, float b) {
    return Math.max(a, b);
  }

  @Intrinsic(operation = Operation.ABS, wgsl = "abs($0)", glsl = "abs($0)")
  public static float abs(float a) {
    return Math.abs(a);
  }

  public static float clamp(float value, float min, float max) {
    if (Float.isNaN(min)) {
      throw new IllegalArgumentException("min is NaN");
    }
    if (Float.isNaN(max)) {
      throw new IllegalArgumentException("max is NaN");
    }
    if (Float.compare(min, max) > 0) {
      throw new IllegalArgumentException(min + " > " + max);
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
    // With no branch on x, and with what depends on y alone apart, since y is mostly uniform.
    float atZero = y > 0 ? 0 : Float.POSITIVE_INFINITY;
    int sign = whole && y * 0.5f != floor(y * 0.5f) ? Integer.MIN_VALUE : 0;
    float raised = Builtins.pow(abs(x), y);
    int magnitude = Float.floatToRawIntBits(x != 0 ? raised : atZero);
    float signed = Float.intBitsToFloat(magnitude | (Float.floatToRawIntBits(x) & sign));
    return x < 0 && !whole ? Float.NaN : signed;
  }

  /** {@code pow(x, 2)}. */
  public static float square(float x) {
    return x * x;
  }

  /** Keeps the parity of an exponent that a float cannot hold. */
  public static float pow(float x, int n) {
    return Float.intBitsToFloat(
        Float.floatToRawIntBits(pow(abs(x), (float) n)) | (Float.floatToRawIntBits(x) & n << 31));
  }

  public static float sin(int x) {
    return sin((float) x);
  }

  public static float cos(int x) {
    return cos((float) x);
  }

  public static float tan(int x) {
    return tan((float) x);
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
}
