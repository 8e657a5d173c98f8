package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.DoubleBits.below;
import static dev.shadegrown.processor.prelude.DoubleBits.flipSign;
import static dev.shadegrown.processor.prelude.DoubleBits.magnitude;
import static dev.shadegrown.processor.prelude.DoubleBits.sign;
import static dev.shadegrown.processor.prelude.DoubleDouble.orderedSum;
import static dev.shadegrown.processor.prelude.DoubleExponentials.ROUNDER;
import static dev.shadegrown.processor.prelude.Polynomials.hornerStep;
import static dev.shadegrown.processor.prelude.Polynomials.polynomial;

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

  private static final double HALF_PI_TAIL = 0x1.0b4611a626331p-34;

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

  /** Cody and Waite's reduction of a magnitude, with π/2 in parts of 33 and 53 bits. */
  private static Reduced reduce(double x) {
    double shifted = x * (2 / Math.PI) + ROUNDER;
    double turns = shifted - ROUNDER;
    double near = x - turns * 0x1.921fb544p0;
    double head = near - turns * HALF_PI_TAIL;
    // Those parts leave too few good bits of an angle that is very near an axis.
    int least = Words.high(DoubleBits.bits(turns)) - (26 << 20);
    if (!below(x, 0x1p20) || Words.high(magnitude(head)) < least) {
      return reduceExactly(x);
    }
    int quadrant = Words.low(DoubleBits.bits(shifted));
    return new Reduced(quadrant, head, near - head - turns * HALF_PI_TAIL);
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
    int tail = Words.low(angle) << 21 >> 21;
    double head = ((angle - tail) >>> 11) * DoubleBits.addToExponent(unit, 11);
    return new Reduced(
        (Words.high(turns.upper()) >>> 30) - Words.low(side),
        Double.isFinite(x) ? head : Double.NaN,
        tail * unit);
  }

  /** The sine of the angle, after some more quarter turns. */
  private static double sine(Reduced angle, int quarters) {
    int quadrant = angle.quadrant + quarters;
    boolean cosine = (quadrant & 1) != 0;
    double r = angle.head;
    double square = r * r;
    double series = series(cosine, square);
    double factor = hornerStep(series, cosine ? square : r, cosine ? -0.5 : -0.0);
    return flipSign(hornerStep(factor, square, cosine ? 1 : r), quadrant << 30);
  }

  private static double series(boolean cosine, double square) {
    if (Variants.nativeF64()) {
      // A step costs such a device less than choosing its coefficient.
      double even = polynomial(COSINE, square);
      double odd = polynomial(SINE, square);
      return cosine ? even : odd;
    }
    double sum = cosine ? COSINE[0] : SINE[0];
    for (int i = 1; i < SINE.length; i++) {
      sum = hornerStep(sum, square, cosine ? COSINE[i] : SINE[i]);
    }
    return sum;
  }

  public static double sin(double x) {
    return flipSign(sine(reduce(Math.abs(x)), 0), sign(x));
  }

  public static double cos(double x) {
    return sine(reduce(Math.abs(x)), 1);
  }

  /** A quotient adds the errors of its parts, so these keep the angle's tail. */
  public static double tan(double x) {
    Reduced angle = reduce(Math.abs(x));
    double r = angle.head;
    double square = r * r;
    double half = -0.5 * square;
    DoubleDouble odd =
        orderedSum(r, r * square * polynomial(SINE, square) + (half * angle.tail + angle.tail));
    DoubleDouble first = orderedSum(1, half);
    double rest = square * square * polynomial(COSINE, square) + (first.tail() - r * angle.tail);
    DoubleDouble even = orderedSum(first.head(), rest);
    boolean turned = (angle.quadrant & 1) != 0;
    double size = (turned ? even : odd).over(turned ? odd : even).value();
    return below(x, 0x1p-60) ? x : flipSign(size, sign(x) ^ angle.quadrant << 31);
  }
}
