package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.Words.magnitudeBits;

import dev.shadegrown.Builtins;

/**
 * The inverse trigonometric functions of a float, whose forms on GPUs may be off by 10^-4. The
 * polynomials are minimax fits.
 */
public final class FloatAngles {
  private static final float HALF_PI = (float) (Math.PI / 2);

  private FloatAngles() {}

  public static float asin(float x) {
    float angle = fromAxis(Math.abs(x));
    return Math.copySign(Math.abs(x) < 0.5f ? angle : HALF_PI - angle, x);
  }

  public static float acos(float x) {
    float angle = Math.copySign(fromAxis(Math.abs(x)), x);
    float far = x < 0 ? 2 * HALF_PI + angle : angle;
    return Math.abs(x) < 0.5f ? HALF_PI - angle : far;
  }

  /**
   * The arcsine below a half, and from there the arccosine, as {@code 2 asin sqrt((1 - x) / 2)}.
   */
  private static float fromAxis(float x) {
    float z = x < 0.5f ? x * x : (1 - x) * 0.5f;
    float root = 2 * Builtins.sqrt(z);
    float t = x < 0.5f ? x : root;
    float series =
        0.16666754f
            + z * (0.074952416f + z * (0.045477085f + z * (0.024147667f + z * 0.04221845f)));
    float angle = t + t * z * series;
    return magnitudeBits(x) > 0x3F800000 ? Float.NaN : angle;
  }

  public static float atan(float x) {
    boolean steep = Math.abs(x) > 1;
    float angle = shallow(steep ? 1 / Math.abs(x) : Math.abs(x));
    return Math.copySign(steep ? HALF_PI - angle : angle, x);
  }

  public static float atan2(float y, float x) {
    int across = Math.min(magnitudeBits(x), magnitudeBits(y));
    int along = Math.max(magnitudeBits(x), magnitudeBits(y));
    // GPUs divide by multiplying with a reciprocal, which must not be subnormal.
    float scale = along >= 0x7E000000 ? 0.0625f : 1;
    float ratio =
        Words.asWritten(Float.intBitsToFloat(across) * scale)
            / Words.asWritten(Float.intBitsToFloat(along) * scale);
    float angle = shallow(along < 0x800000 ? 0 : across == along ? 1 : ratio);
    angle = magnitudeBits(y) > magnitudeBits(x) ? HALF_PI - angle : angle;
    angle = Float.floatToRawIntBits(x) < 0 ? 2 * HALF_PI - angle : angle;
    return Math.copySign(along > 0x7F800000 ? Float.NaN : angle, y);
  }

  /** The arctangent, from 0 to 1. */
  private static float shallow(float t) {
    float z = t * t;
    float high =
        0.10678945f
            + z * (-0.075805895f + z * (0.043553684f + z * (-0.016581278f + z * 0.002974615f)));
    return t + t * z * (-0.33333167f + z * (0.19994137f + z * (-0.1421421f + z * high)));
  }
}
