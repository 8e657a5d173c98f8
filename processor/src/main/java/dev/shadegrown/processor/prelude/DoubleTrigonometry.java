package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.DoubleBits.below;
import static dev.shadegrown.processor.prelude.DoubleBits.flipSign;
import static dev.shadegrown.processor.prelude.DoubleBits.magnitude;
import static dev.shadegrown.processor.prelude.DoubleBits.sign;
import static dev.shadegrown.processor.prelude.DoubleDouble.orderedSum;
import static dev.shadegrown.processor.prelude.DoubleExponentials.ROUNDER;

/** Sine, cosine and tangent, of an angle that is first reduced to within π/4 of an axis. */
public final class DoubleTrigonometry {
  /** {@code (sin r - r) / r^3} in {@code r^2}, for {@code |r|} up to π/4. */
  private static final double[] SINE = {
    1.5896505743907755e-10,
    -2.5050753278807288e-08,
    2.755731366215317e-06,
    -0.00019841269829725495,
    0.008333333333322316,
    -0.16666666666666632
  };

  /** {@code (cos r - 1 + r^2 / 2) / r^4} in {@code r^2}, over the same range. */
  private static final double[] COSINE = {
    -1.1359449358553694e-11,
    2.0875719572228893e-09,
    -2.75573143261339e-07,
    2.48015872893953e-05,
    -0.001388888888887399,
    0.0416666666666666
  };

  /** The bits of 2/π, from the 64 before the point. */
  private static final long[] TWO_OVER_PI = {
    0,
    0xA2F9836E4E441529L,
    0xFC2757D1F534DDC0L,
    0xDB6295993C439041L,
    0xFE5163ABDEBBC561L,
    0xB7246E3A424DD2E0L,
    0x06492EEA09D1921CL,
    0xFE1DEB1CB129A73EL,
    0xE88235F52EBB4484L,
    0xE99C7026B45F7E41L,
    0x3991D639835339F4L,
    0x9C845F8BBDF9283BL,
    0x1FF897FFDE05980FL,
    0xEF2F118B5A0A6D1FL,
    0x6D367ECF27CB09B7L,
    0x4F463F669E5FEA2DL,
    0x7527BAC7EBE5F17BL,
    0x3D0739F78A5292EAL,
    0x6BFB5FB11F8D5D08L,
    0x56033046FC7B6BABL
  };

  private DoubleTrigonometry() {}

  /** An angle as {@code quadrant * π/2 + head + tail}; only the quadrant's last two bits count. */
  private record Reduced(int quadrant, double head, double tail) {}

  /** Cody and Waite's reduction of a magnitude, with π/2 in parts of 33, 33 and 53 bits. */
  private static Reduced reduce(double x) {
    double shifted = x * (2 / Math.PI) + ROUNDER;
    double turns = shifted - ROUNDER;
    int quadrant = Words.low(DoubleBits.bits(shifted));
    DoubleDouble near = orderedSum(x - turns * 0x1.921fb544p0, turns * -0x1.0b4611a6p-34);
    DoubleDouble left = orderedSum(near.head(), near.tail() - turns * 0x1.3198a2e037073p-69);
    if (!below(x, 0x1p20) || (quadrant != 0 && below(left.head(), 0x1p-35))) {
      return reduceExactly(x);
    }
    return new Reduced(quadrant, left.head(), left.tail());
  }

  /**
   * Payne and Hanek's reduction, which multiplies by the 192 bits of 2/π that reach the quadrant
   * and the fraction. No double is within 2^-62 of a multiple of π/2, so 64 good bits remain.
   */
  private static Reduced reduceExactly(double x) {
    long significand = DoubleBits.significand(magnitude(x));
    int position = DoubleBits.exponent(magnitude(x)) - 1013;
    Int128 turns = new Int128(0, 0);
    for (int word = 2; word >= 0; word--) {
      int at = Math.min(Math.max(position >> 6, 0), 16) + word;
      long window = TWO_OVER_PI[at] << position | TWO_OVER_PI[at + 1] >>> 1 >>> ~position;
      Int128 sum = Int128.product(significand, window).plus(new Int128(0, turns.upper()));
      turns = word == 0 ? new Int128(sum.lower(), turns.lower()) : sum;
    }
    long side = turns.upper() << 2 >> 63;
    Int128 size = new Int128((turns.upper() ^ side) & (1L << 61) - 1, turns.lower() ^ side);
    int shift = size.leadingZeros();
    long angle = Int128.product(size.upperSticky(shift), 0xC90FDAA22168C235L).upper();
    double unit = flipSign(DoubleBits.powerOfTwo(-61 - shift), Words.low(side));
    return new Reduced(
        (Words.high(turns.upper()) >>> 30) - Words.low(side),
        (angle >>> 11) * DoubleBits.addToExponent(unit, 11),
        (Words.low(angle) & 0x7FF) * unit);
  }

  /** The sine of the angle, after some more quarter turns. */
  private static DoubleDouble sine(Reduced angle, int quarters) {
    int quadrant = angle.quadrant + quarters;
    boolean cosine = (quadrant & 1) != 0;
    double r = angle.head;
    double square = r * r;
    double series = cosine ? COSINE[0] : SINE[0];
    for (int i = 1; i < SINE.length; i++) {
      series = Polynomials.hornerStep(series, square, cosine ? COSINE[i] : SINE[i]);
    }
    double half = -0.5 * square;
    DoubleDouble first = orderedSum(cosine ? 1 : r, cosine ? half : angle.tail);
    double small = (cosine ? -r : half) * angle.tail + first.tail();
    double rest = (cosine ? square : r) * square * series + small;
    return new DoubleDouble(flipSign(first.head(), quadrant << 30), flipSign(rest, quadrant << 30));
  }

  public static double sin(double x) {
    double result = flipSign(sine(reduce(Math.abs(x)), 0).value(), sign(x));
    return Double.isFinite(x) ? result : Double.NaN;
  }

  public static double cos(double x) {
    double result = sine(reduce(Math.abs(x)), 1).value();
    return Double.isFinite(x) ? result : Double.NaN;
  }

  public static double tan(double x) {
    Reduced angle = reduce(Math.abs(x));
    double size = sine(angle, 0).normalised().over(sine(angle, 1).normalised()).value();
    double result = below(x, 0x1p-60) ? x : flipSign(size, sign(x));
    return Double.isFinite(x) ? result : Double.NaN;
  }
}
