package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.Words.asWritten;

/**
 * Sine, cosine and tangent of a float. A GPU's own have only an absolute accuracy, and only near
 * zero. The polynomials are minimax fits for angles up to π/4.
 */
public final class FloatTrigonometry {
  private FloatTrigonometry() {}

  /** An angle as {@code quadrant * π/2 + rest}; only the quadrant's last two bits count. */
  private record Angle(int quadrant, float rest) {}

  /** Cody and Waite's reduction, with π/2 in parts of 12, 12 and 24 bits. */
  private static Angle reduce(float x) {
    float shifted = asWritten(x * (float) (2 / Math.PI) + 0x1.8p23f);
    float turns = shifted - 0x1.8p23f;
    int quadrant = Float.floatToRawIntBits(shifted);
    float rest =
        asWritten(asWritten(x - turns * 0x1.922p0f) + turns * 0x1.2aep-18f)
            + turns * 0x1.de973ep-31f;
    if (Math.abs(x) >= 4096 || Math.abs(rest) < Math.abs(turns) * 0x1p-27f) {
      int size = Words.magnitudeBits(x);
      Angle exact =
          reduceExactly(
              size << 8 | Integer.MIN_VALUE, (size >> 23) - 158, Float.floatToRawIntBits(x) < 0);
      quadrant = exact.quadrant;
      rest = size >= 0x7F800000 ? Float.NaN : exact.rest;
    }
    return new Angle(quadrant, rest);
  }

  private static Angle reduce(int x) {
    return reduceExactly(Math.abs(x), 0, x < 0);
  }

  /** Payne and Hanek's reduction of an unsigned word times a power of two, from 2^-31 up. */
  private static Angle reduceExactly(int word, int exponent, boolean negative) {
    // These 96 bits of 2/π are all that reach the quadrant and 62 bits of the fraction.
    int position = exponent + 62;
    int at = position >> 5;
    int first = window(wordOfTwoOverPi(at, 0), wordOfTwoOverPi(at, 1), position);
    int second = window(wordOfTwoOverPi(at, 1), wordOfTwoOverPi(at, 2), position);
    int third = window(wordOfTwoOverPi(at, 2), wordOfTwoOverPi(at, 3), position);
    int lower = word * second + Words.productHigh(word, third);
    int upper =
        word * first
            + Words.productHigh(word, second)
            + (Words.lessUnsigned(lower, word * second) ? 1 : 0);
    int side = upper << 2 >> 31;
    float fraction = ((upper ^ side) & 0x1FFFFFFF) + Words.unsignedToFloat(lower ^ side) * 0x1p-32f;
    float rest = fraction * (float) (Math.PI / 0x1p31);
    int quadrant = (upper >>> 30) - side;
    return new Angle(negative ? -quadrant : quadrant, negative == (side == 0) ? -rest : rest);
  }

  private static int window(int upper, int lower, int position) {
    return upper << position | lower >>> 1 >>> ~position;
  }

  /**
   * Word {@code at + ahead}, where the first after the point is word 2. Both are small, and {@code
   * ahead} is a constant, so all four words of a reduction share their tests.
   */
  private static int wordOfTwoOverPi(int at, int ahead) {
    int early = at == 0 ? twoOverPi(ahead) : twoOverPi(ahead + 1);
    int middle = at == 2 ? twoOverPi(ahead + 2) : twoOverPi(ahead + 3);
    int near = at < 2 ? early : middle;
    return at < 4 ? near : twoOverPi(ahead + 4);
  }

  private static int twoOverPi(int at) {
    int early = at == 2 ? 0xA2F9836E : at == 3 ? 0x4E441529 : 0;
    int middle = at == 4 ? 0xFC2757D1 : at == 5 ? 0xF534DDC0 : early;
    return at == 6 ? 0xDB629599 : at == 7 ? 0x3C439041 : middle;
  }

  /** The sine of the angle, after 0 or 1 more quarter turns. */
  private static float sine(Angle angle, int quarters) {
    float r = angle.rest;
    float z = r * r;
    float odd = r + r * z * (-0.16666655f + z * (0.008332173f + z * -0.00019516658f));
    float even = 1 + z * (-0.5f + z * (0.041666623f + z * (-0.0013886755f + z * 2.4389636e-05f)));
    int size = Float.floatToRawIntBits((angle.quadrant & 1) == quarters ? odd : even);
    int sign = (angle.quadrant << 30) + (quarters << 30);
    return Float.intBitsToFloat(size ^ (sign & Integer.MIN_VALUE));
  }

  private static float tangent(Angle angle) {
    return sine(angle, 0) / sine(angle, 1);
  }

  public static float sin(float x) {
    return sine(reduce(x), 0);
  }

  public static float cos(float x) {
    return sine(reduce(x), 1);
  }

  public static float tan(float x) {
    return tangent(reduce(x));
  }

  public static float sin(int x) {
    return sine(reduce(x), 0);
  }

  public static float cos(int x) {
    return sine(reduce(x), 1);
  }

  public static float tan(int x) {
    return tangent(reduce(x));
  }
}
