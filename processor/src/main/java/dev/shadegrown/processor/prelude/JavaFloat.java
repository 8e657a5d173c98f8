package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.Words.magnitudeBits;

import dev.shadegrown.internal.Intrinsic;
import dev.shadegrown.internal.Operation;

/**
 * {@link Float}. NaN is found by its bits, since drivers assume that comparisons never meet one.
 */
public final class JavaFloat {
  private JavaFloat() {}

  @Intrinsic(
      operation = Operation.MIN,
      traits = Intrinsic.Trait.KEEPS_NAN,
      wgsl = "min($0, $1)",
      glsl = "min($0, $1)")
  public static float min(float a, float b) {
    return Float.min(a, b);
  }

  @Intrinsic(
      operation = Operation.MAX,
      traits = Intrinsic.Trait.KEEPS_NAN,
      wgsl = "max($0, $1)",
      glsl = "max($0, $1)")
  public static float max(float a, float b) {
    return Float.max(a, b);
  }

  @Intrinsic(wgsl = "(($0) + ($1))", glsl = "(($0) + ($1))")
  public static float sum(float a, float b) {
    return Float.sum(a, b);
  }

  @Intrinsic(wgsl = "bitcast<i32>($0)", glsl = "floatBitsToInt($0)")
  public static int floatToRawIntBits(float x) {
    return Float.floatToRawIntBits(x);
  }

  @Intrinsic(wgsl = "bitcast<f32>($0)", glsl = "intBitsToFloat($0)")
  public static float intBitsToFloat(int bits) {
    return Float.intBitsToFloat(bits);
  }

  public static boolean isNaN(float x) {
    return magnitudeBits(x) > 0x7F800000;
  }

  public static boolean isInfinite(float x) {
    return magnitudeBits(x) == 0x7F800000;
  }

  public static boolean isFinite(float x) {
    return magnitudeBits(x) < 0x7F800000;
  }

  public static int floatToIntBits(float x) {
    return isNaN(x) ? 0x7FC00000 : floatToRawIntBits(x);
  }

  public static int hashCode(float x) {
    return floatToIntBits(x);
  }

  public static int compare(float a, float b) {
    int x = floatToIntBits(a);
    int y = floatToIntBits(b);
    return JavaInteger.compare(x ^ (x >> 31 >>> 1), y ^ (y >> 31 >>> 1));
  }

  public static float float16ToFloat(short half) {
    int bits = half & 0x7FFF;
    int widened = (bits << 13) + (bits >= 0x7C00 ? 0x70000000 : 0x38000000);
    int magnitude = bits < 0x400 ? floatToRawIntBits((float) bits * 0x1p-24f) : widened;
    return intBitsToFloat(magnitude | (half & Integer.MIN_VALUE));
  }

  public static short floatToFloat16(float x) {
    int bits = magnitudeBits(x);
    int sign = floatToRawIntBits(x) >> 16 & 0x8000;
    if (bits > 0x7F800000) {
      return (short) (sign | 0x7E00 | (bits >> 13 & 0x3FF));
    }
    if (bits < 0x38800000) {
      return (short) (sign | Words.truncate(JavaMath.rint(Math.abs(x) * 0x1p24f)));
    }
    return (short) (sign | Math.min((bits - 0x38000000 + 0xFFF + (bits >> 13 & 1)) >> 13, 0x7C00));
  }
}
