package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.Words.asWritten;
import static dev.shadegrown.processor.prelude.Words.magnitudeBits;

import dev.shadegrown.Builtins;

/** The exponential and hyperbolic functions of a float, accurate near zero and up to overflow. */
public final class FloatExponentials {
  private FloatExponentials() {}

  public static float exp(float x) {
    float result = Builtins.exp(x);
    if (isBeyondOwnExp(x)) {
      result = scaledExp(x, 0);
    }
    return result;
  }

  /** A GPU's own loses accuracy in proportion to the argument, and may lose a NaN. */
  private static boolean isBeyondOwnExp(float x) {
    if (Variants.comparisonsSeeNaN()) {
      return Math.abs(x) > 8;
    }
    return magnitudeBits(x) > 0x41000000;
  }

  /** {@code e^x * 2^scale}, which overflows only if that product does. */
  private static float scaledExp(float x, int scale) {
    float bounded = Builtins.clamp(x, -110f, 110f);
    float k = Builtins.round(bounded * 1.442695f);
    float rest = asWritten(bounded - k * 0x1.62ep-1f) - k * 0x1.0bfbe8p-15f;
    int exponent = Words.truncate(k) + scale;
    int half = Float.floatToRawIntBits(Builtins.exp(asWritten(rest))) + (exponent >> 1 << 23);
    float result = Float.intBitsToFloat(half) * Words.powerOfTwo(exponent - (exponent >> 1));
    return magnitudeBits(x) > 0x7F800000 ? x : result;
  }

  public static float expm1(float x) {
    float series =
        0.5f + x * (0.16666576f + x * (0.041666374f + x * (0.008363235f + x * 0.001394121f)));
    float near = x + x * x * series;
    float far = exp(x) - 1;
    return Math.abs(x) < 0.34f ? near : far;
  }

  public static float sinh(float x) {
    float z = x * x;
    float near = x + x * z * (1f / 6 + z * (1f / 120 + z * (1f / 5040 + z * (1f / 362880))));
    float half = scaledExp(Math.abs(x), -1);
    float far = Math.copySign(half - 0.25f / half, x);
    return Math.abs(x) < 1 ? near : far;
  }

  public static float cosh(float x) {
    float half = scaledExp(Math.abs(x), -1);
    return half + 0.25f / half;
  }

  public static float tanh(float x) {
    float z = x * x;
    float near =
        x
            + x
                * z
                * (-1f / 3
                    + z * (2f / 15 + z * (-17f / 315 + z * (62f / 2835 + z * (-1382f / 155925)))));
    // Past 10 the result is 1 anyway.
    float far = Math.copySign(1 - 2 / (Builtins.exp(2 * Builtins.min(Math.abs(x), 10f)) + 1), x);
    return magnitudeBits(x) < 0x3EC00000 || magnitudeBits(x) > 0x7F800000 ? near : far;
  }
}
