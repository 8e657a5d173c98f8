package dev.shadegrown.cli.check;

import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The values on which drivers go wrong, and some ordinary ones. They are the same in every run. */
final class Operands {
  static final int[] INTS =
      IntStream.concat(
              IntStream.of(0, 1, -1, 3, -7, 31, 32, 33, 768, Integer.MIN_VALUE, Integer.MAX_VALUE),
              new SplittableRandom(1).ints(21))
          .toArray();

  static final long[] LONGS =
      LongStream.concat(
              LongStream.of(
                  0, 1, -1, 3, -7, 63, 64, 0xffffffffL, 1L << 32, Long.MIN_VALUE, Long.MAX_VALUE),
              new SplittableRandom(2).longs(21).map(bits -> bits >> (bits & 31)))
          .toArray();

  static final float[] FLOATS = {
    1,
    -1,
    3,
    -2,
    0.1f,
    0.5f,
    -2.5f,
    1.5707964f,
    7.25f,
    -19.3f,
    1e-5f,
    1e9f,
    -3e9f,
    1e20f,
    Float.POSITIVE_INFINITY,
    Float.NEGATIVE_INFINITY,
    Float.NaN
  };

  static final double[] DOUBLES =
      DoubleStream.concat(
              DoubleStream.of(
                  0,
                  -0.0,
                  1,
                  -1,
                  3,
                  0.1,
                  -2.5,
                  Math.PI,
                  700,
                  1e22,
                  1e-160,
                  1e300,
                  3e-310,
                  Double.MIN_VALUE,
                  Double.MIN_NORMAL,
                  Double.MAX_VALUE,
                  Double.POSITIVE_INFINITY,
                  Double.NEGATIVE_INFINITY,
                  Double.NaN),
              new SplittableRandom(3).doubles(13, -40, 40))
          .toArray();

  private Operands() {}

  /** Whole numbers from -8 to 7, whose sums are exact in any order and in any type. */
  static int[] small(int count) {
    return new SplittableRandom(4).ints(count, -8, 8).toArray();
  }
}
