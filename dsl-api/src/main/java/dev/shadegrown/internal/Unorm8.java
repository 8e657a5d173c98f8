package dev.shadegrown.internal;

/** The 8-bit channels of pictures, converted by tables, since sRGB's curve takes a power. */
final class Unorm8 {
  /** Finer than the steepest part of the curve, so that a cell holds at most one step. */
  private static final int CELLS = 4096;

  private static final float[] LINEAR = new float[256];
  private static final float[] SRGB = new float[256];

  /** The light at which each sRGB code gives way to the next. */
  private static final double[] STEPS = new double[256];

  /** The sRGB code at the start of each cell of linear light. */
  private static final byte[] CODES = new byte[CELLS + 1];

  static {
    for (int code = 0; code < 256; code++) {
      LINEAR[code] = Channels.fromUnorm(code, 8);
      SRGB[code] = (float) light(code / 255.0);
      STEPS[code] = light((code + 0.5) / 255);
    }
    for (int cell = 0, code = 0; cell <= CELLS; cell++) {
      code += (double) cell / CELLS >= STEPS[code] ? 1 : 0;
      CODES[cell] = (byte) code;
    }
  }

  private Unorm8() {}

  /** Reads the lowest byte of {@code code}. */
  static float decode(int code, boolean srgb) {
    return (srgb ? SRGB : LINEAR)[code & 0xFF];
  }

  static int encode(float value, boolean srgb) {
    if (!srgb) {
      return Channels.toUnorm(value, 8);
    }
    float light = Channels.saturate(value);
    int code = CODES[(int) (light * CELLS)] & 0xFF;
    return light >= STEPS[code] ? code + 1 : code;
  }

  private static double light(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : Math.pow((encoded + 0.055) / 1.055, 2.4);
  }
}
