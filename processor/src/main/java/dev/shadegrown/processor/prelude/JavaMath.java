package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.Words.magnitudeBits;

import dev.shadegrown.Builtins;
import dev.shadegrown.internal.Intrinsic;
import dev.shadegrown.internal.Operation;

/** {@link Math}, with a float twin for each method on doubles. */
public final class JavaMath extends IntegerMath {
  /** The longer functions are in classes of their own, which javac reads only if one is called. */
  private static final String PRELUDE = "dev.shadegrown.processor.prelude.";

  private JavaMath() {}

  @Intrinsic(
      operation = Operation.MIN,
      traits = Intrinsic.Trait.KEEPS_NAN,
      wgsl = "min($0, $1)",
      glsl = "min($0, $1)")
  public static float min(float a, float b) {
    return Math.min(a, b);
  }

  @Intrinsic(
      operation = Operation.MAX,
      traits = Intrinsic.Trait.KEEPS_NAN,
      wgsl = "max($0, $1)",
      glsl = "max($0, $1)")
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

  @Intrinsic(operation = Operation.WHOLE, wgsl = "floor($0)", glsl = "floor($0)")
  public static float floor(float x) {
    return (float) Math.floor(x);
  }

  @Intrinsic(operation = Operation.WHOLE, wgsl = "ceil($0)", glsl = "ceil($0)")
  public static float ceil(float x) {
    return (float) Math.ceil(x);
  }

  @Intrinsic(wgsl = "round($0)", glsl = "roundEven($0)")
  public static float rint(float x) {
    return (float) Math.rint(x);
  }

  @Intrinsic(wgsl = "radians($0)", glsl = "radians($0)")
  public static float toRadians(float x) {
    return (float) Math.toRadians(x);
  }

  @Intrinsic(wgsl = "degrees($0)", glsl = "degrees($0)")
  public static float toDegrees(float x) {
    return (float) Math.toDegrees(x);
  }

  @Intrinsic(wgsl = "fma($0, $1, $2)", glsl = "(($0) * ($1) + ($2))")
  public static float fma(float a, float b, float c) {
    return Math.fma(a, b, c);
  }

  public static int round(float x) {
    return (int) nearestWhole(x);
  }

  /** {@code (float) round(x)}, with no conversion to an int and back. */
  public static float roundToFloat(float x) {
    float whole = nearestWhole(x);
    float bounded = Builtins.clamp(whole, -0x1p31f, 0x1p31f);
    if (Variants.comparisonsSeeNaN()) {
      return abs(whole) > 0 ? bounded : 0;
    }
    return Words.lessUnsigned(magnitudeBits(whole) - 1, 0x7F800000) ? bounded : 0;
  }

  private static float nearestWhole(float x) {
    // Adding a half first would round twice.
    float below = floor(x);
    return below + (x - below >= 0.5f ? 1f : 0f);
  }

  /** {@code pow(x, 2)}. */
  public static float square(float x) {
    return x * x;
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

  public static float signum(float x) {
    int size = magnitudeBits(x);
    float one = copySign(1, x);
    return size == 0 || size > 0x7F800000 ? x : one;
  }

  @Intrinsic(java = PRELUDE + "FloatTrigonometry.sin")
  public static float sin(float x) {
    return FloatTrigonometry.sin(x);
  }

  @Intrinsic(java = PRELUDE + "FloatTrigonometry.cos")
  public static float cos(float x) {
    return FloatTrigonometry.cos(x);
  }

  @Intrinsic(java = PRELUDE + "FloatTrigonometry.tan")
  public static float tan(float x) {
    return FloatTrigonometry.tan(x);
  }

  @Intrinsic(java = PRELUDE + "FloatTrigonometry.sin")
  public static float sin(int x) {
    return FloatTrigonometry.sin(x);
  }

  @Intrinsic(java = PRELUDE + "FloatTrigonometry.cos")
  public static float cos(int x) {
    return FloatTrigonometry.cos(x);
  }

  @Intrinsic(java = PRELUDE + "FloatTrigonometry.tan")
  public static float tan(int x) {
    return FloatTrigonometry.tan(x);
  }

  @Intrinsic(java = PRELUDE + "FloatAngles.asin")
  public static float asin(float x) {
    return FloatAngles.asin(x);
  }

  @Intrinsic(java = PRELUDE + "FloatAngles.acos")
  public static float acos(float x) {
    return FloatAngles.acos(x);
  }

  @Intrinsic(java = PRELUDE + "FloatAngles.atan")
  public static float atan(float x) {
    return FloatAngles.atan(x);
  }

  @Intrinsic(java = PRELUDE + "FloatAngles.atan2")
  public static float atan2(float y, float x) {
    return FloatAngles.atan2(y, x);
  }

  @Intrinsic(java = PRELUDE + "FloatExponentials.exp")
  public static float exp(float x) {
    return FloatExponentials.exp(x);
  }

  @Intrinsic(java = PRELUDE + "FloatExponentials.expm1")
  public static float expm1(float x) {
    return FloatExponentials.expm1(x);
  }

  @Intrinsic(java = PRELUDE + "FloatExponentials.sinh")
  public static float sinh(float x) {
    return FloatExponentials.sinh(x);
  }

  @Intrinsic(java = PRELUDE + "FloatExponentials.cosh")
  public static float cosh(float x) {
    return FloatExponentials.cosh(x);
  }

  @Intrinsic(java = PRELUDE + "FloatExponentials.tanh")
  public static float tanh(float x) {
    return FloatExponentials.tanh(x);
  }

  @Intrinsic(java = PRELUDE + "FloatLogarithms.log")
  public static float log(float x) {
    return FloatLogarithms.log(x);
  }

  @Intrinsic(java = PRELUDE + "FloatLogarithms.log10")
  public static float log10(float x) {
    return FloatLogarithms.log10(x);
  }

  @Intrinsic(java = PRELUDE + "FloatLogarithms.log1p")
  public static float log1p(float x) {
    return FloatLogarithms.log1p(x);
  }

  @Intrinsic(java = PRELUDE + "FloatLogarithms.pow")
  public static float pow(float x, float y) {
    return FloatLogarithms.pow(x, y);
  }

  @Intrinsic(java = PRELUDE + "FloatLogarithms.pow")
  public static float pow(float x, int y) {
    return FloatLogarithms.pow(x, y);
  }

  @Intrinsic(java = PRELUDE + "FloatLogarithms.cbrt")
  public static float cbrt(float x) {
    return FloatLogarithms.cbrt(x);
  }

  @Intrinsic(java = PRELUDE + "FloatLogarithms.hypot")
  public static float hypot(float x, float y) {
    return FloatLogarithms.hypot(x, y);
  }
}
