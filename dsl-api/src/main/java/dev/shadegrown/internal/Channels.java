package dev.shadegrown.internal;

/** Converts floats to and from the narrow fields of packed words and texels. */
public final class Channels {
  private static final int MANTISSA_BITS = 23;

  /** A float's exponent less that of a small float, in its place among a float's bits. */
  private static final int REBIAS = (127 - 15) << MANTISSA_BITS;

  private static final int SMALLEST_NORMAL = REBIAS + (1 << MANTISSA_BITS);

  private Channels() {}

  public static int mask(int bits) {
    return -1 >>> (32 - bits);
  }

  public static int signExtend(int field, int bits) {
    return field << (32 - bits) >> (32 - bits);
  }

  /** NaN gives 0. */
  static float saturate(float value) {
    return value > 0 ? (value < 1 ? value : 1) : 0;
  }

  public static int toUnorm(float value, int bits) {
    return (int) (saturate(value) * (float) mask(bits) + 0.5);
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
    int raw = Float.floatToRawIntBits(value);
    int magnitude = bits == 16 ? raw & Integer.MAX_VALUE : Math.max(raw, 0);
    int dropped = MANTISSA_BITS - mantissa;
    // Ties go to even, and a mantissa that rounds up to two carries into the exponent.
    int field =
        magnitude < SMALLEST_NORMAL
            ? (int) Math.rint(Float.intBitsToFloat(magnitude) * subnormalScale(mantissa))
            : (magnitude - REBIAS + mask(dropped - 1) + (magnitude >> dropped & 1)) >> dropped;
    return (bits == 16 ? raw >>> 31 << 15 : 0) | Math.min(field, infinity);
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
    } else if (exponent == 0) {
      magnitude = (float) fraction / subnormalScale(mantissa);
    } else {
      magnitude =
          Float.intBitsToFloat(
              REBIAS + (exponent << MANTISSA_BITS | fraction << (MANTISSA_BITS - mantissa)));
    }
    return bits == 16 && (field & 0x8000) != 0 ? -magnitude : magnitude;
  }

  private static float subnormalScale(int mantissa) {
    return (float) (1 << (14 + mantissa));
  }

  private static int mantissaBits(int bits) {
    return bits == 16 ? 10 : bits - 5;
  }
}
