package dev.shadegrown.internal;

/** Converts floats to and from the narrow fields of packed words and texels. */
public final class Channels {
  private static final int MIN_SMALL_EXPONENT = -14;

  private Channels() {}

  public static int mask(int bits) {
    return -1 >>> (32 - bits);
  }

  public static int signExtend(int field, int bits) {
    return field << (32 - bits) >> (32 - bits);
  }

  public static int toUnorm(float value, int bits) {
    return Math.round(Math.min(Math.max(value, 0), 1) * (float) mask(bits));
  }

  public static float fromUnorm(int field, int bits) {
    return (float) (field & mask(bits)) / (float) mask(bits);
  }

  public static int toSnorm(float value, int bits) {
    return Math.round(Math.min(Math.max(value, -1), 1) * (float) mask(bits - 1)) & mask(bits);
  }

  public static float fromSnorm(int field, int bits) {
    return Math.max((float) signExtend(field, bits) / (float) mask(bits - 1), -1);
  }

  /** Rounds to a float of 32 or 16 bits, or to an unsigned one of 11 or 10. */
  public static int toFloat(float value, int bits) {
    if (bits == 32) {
      return Float.floatToRawIntBits(value);
    }
    int mantissa = mantissaBits(bits);
    int infinity = 31 << mantissa;
    if (Float.isNaN(value)) {
      return infinity | 1 << (mantissa - 1);
    }
    float magnitude = bits == 16 ? Math.abs(value) : Math.max(value, 0);
    int exponent = Math.max(Math.getExponent(magnitude), MIN_SMALL_EXPONENT);
    // The leading one of the rounded mantissa carries into the exponent's field.
    double field =
        ((exponent - MIN_SMALL_EXPONENT) << mantissa)
            + Math.rint(Math.scalb(magnitude, mantissa - exponent));
    int sign = bits == 16 ? Float.floatToRawIntBits(value) >>> 31 << 15 : 0;
    return sign | (int) Math.min(field, infinity);
  }

  public static float fromFloat(int field, int bits) {
    if (bits == 32) {
      return Float.intBitsToFloat(field);
    }
    int mantissa = mantissaBits(bits);
    int exponent = field >>> mantissa & 31;
    int fraction = field & mask(mantissa);
    float magnitude;
    if (exponent == 31) {
      magnitude = fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
    } else {
      int significand = exponent == 0 ? fraction * 2 : fraction | 1 << mantissa;
      magnitude = Math.scalb((float) significand, exponent - 15 - mantissa);
    }
    return bits == 16 && (field & 0x8000) != 0 ? -magnitude : magnitude;
  }

  public static float toSrgb(float linear) {
    return linear <= 0.0031308f
        ? linear * 12.92f
        : (float) (1.055 * Math.pow(linear, 1 / 2.4) - 0.055);
  }

  public static float fromSrgb(float encoded) {
    return encoded <= 0.04045f
        ? encoded / 12.92f
        : (float) Math.pow((encoded + 0.055) / 1.055, 2.4);
  }

  private static int mantissaBits(int bits) {
    return bits == 16 ? 10 : bits - 5;
  }
}
