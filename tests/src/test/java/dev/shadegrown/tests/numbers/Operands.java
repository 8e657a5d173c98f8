package dev.shadegrown.tests.numbers;

import java.util.SplittableRandom;

/**
 * Draws numbers where arithmetic goes wrong: subnormals, ties, cancellation, infinities and NaN.
 */
final class Operands {
  private static final double[] EDGES = {
    0,
    0.5,
    1,
    1.5,
    2,
    2.5,
    3,
    10,
    0.49999999999999994,
    0x1p31,
    0x1p32,
    0x1p52,
    0x1p53,
    0x1p63,
    Math.PI,
    Math.PI / 2,
    88.7,
    89.4,
    103.9,
    709.78,
    710.47,
    745.13,
    0x1.6ac5b262ca1ffp849,
    Float.MIN_VALUE,
    Float.MIN_NORMAL,
    Float.MAX_VALUE,
    0x1p-150,
    0x1.ffffffp127,
    Double.MIN_VALUE,
    Double.MIN_NORMAL,
    Double.MAX_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };

  private final SplittableRandom random;

  Operands(long seed) {
    random = new SplittableRandom(seed);
  }

  /** Any double. */
  double next() {
    double size =
        switch (random.nextInt(10)) {
          case 0 -> EDGES[random.nextInt(EDGES.length)];
          case 1 -> nudge(EDGES[random.nextInt(EDGES.length)]);
          case 2 -> build(random.nextInt(3));
          case 3 -> build(2046 - random.nextInt(3));
          case 4 -> random.nextInt(200) / 2.0;
          case 5 -> nudge(random.nextInt(1 << random.nextInt(1, 24)) * (Math.PI / 2));
          case 6 -> build(random.nextInt(2047));
          case 7 -> build(1023 + random.nextInt(-160, 130));
          case 8 -> build(1023 + random.nextInt(-12, 12));
          default -> random.nextDouble() * (1 << random.nextInt(4));
        };
    return random.nextBoolean() ? size : -size;
  }

  /** A second operand, which often meets the first at a tie, a cancellation or a range's end. */
  double beside(double first) {
    int exponent = Math.getExponent(first);
    double size =
        switch (random.nextInt(9)) {
          case 0 -> nudge(first);
          case 1 -> Math.scalb(build(1023), exponent + random.nextInt(-56, 57));
          case 2 -> Math.scalb(build(1023), random.nextInt(-1078, -1018) - exponent);
          case 3 -> Math.scalb(build(1023), exponent + random.nextInt(1018, 1078));
          case 4 -> random.nextDouble(random.nextBoolean() ? 750 : 105) / Math.log(Math.abs(first));
          default -> next();
        };
    return random.nextBoolean() ? size : -size;
  }

  /** An addend for a product, which often cancels most of it. */
  double addend(double a, double b) {
    return beside(a * b);
  }

  /** Any float. */
  float nextFloat() {
    return random.nextInt(4) == 0 ? Float.intBitsToFloat(random.nextInt()) : (float) next();
  }

  long nextLong() {
    long size = random.nextBoolean() ? pattern() : random.nextLong();
    return (size >> random.nextInt(64)) + random.nextInt(-1, 2);
  }

  private double nudge(double x) {
    long reach = 1L << random.nextInt(random.nextBoolean() ? 2 : 50);
    return Double.longBitsToDouble(Double.doubleToLongBits(x) + random.nextLong(-reach, reach + 1));
  }

  private double build(int biasedExponent) {
    long fraction = random.nextBoolean() ? pattern() : random.nextLong();
    return Double.longBitsToDouble((long) biasedExponent << 52 | fraction >>> 12);
  }

  /** A few runs of ones and zeros, which give exact results and ties. */
  private long pattern() {
    long bits = 0;
    for (int runs = random.nextInt(5); runs > 0; runs--) {
      bits ^= -1L << random.nextInt(64);
    }
    return bits;
  }
}
