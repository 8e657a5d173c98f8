package dev.shadegrown.processor.prelude;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Runs on the JVM the operations that are built from a device's fused multiply-add. */
class NativeDoubleTest {
  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void rootsNearATieRoundCorrectlyFromAnyGuess() {
    List<Double> squares = squaresNearTies();
    assertThat(squares.size()).isAtLeast(1000);
    for (double square : squares) {
      for (int ulps = -4; ulps <= 4; ulps++) {
        int bits = Float.floatToRawIntBits((float) (1 / Math.sqrt(square))) + ulps;
        assertWithMessage("%s, from a guess %s ulps off", Double.toHexString(square), ulps)
            .that(NativeDouble.roundedRoot(square, Float.intBitsToFloat(bits)))
            .isEqualTo(Math.sqrt(square));
      }
    }
  }

  @Test
  void nearQuotientsAreWithinTwoUlps() {
    for (int i = 0; i < 100_000; i++) {
      double a = random.nextDouble(-1, 1);
      double b = Math.scalb(random.nextDouble(1, 2), random.nextInt(-100, 100));
      assertThat(NativeDouble.nearQuotient(a, b)).isWithin(2 * Math.ulp(a / b)).of(a / b);
    }
  }

  /** A tie is an odd number of 54 bits. These doubles differ from its square in the last bits. */
  private static List<Double> squaresNearTies() {
    List<Double> squares = new ArrayList<>();
    for (long excess = -19_999; excess < 20_000; excess += 8) {
      long root = 1;
      for (int bit = 3; bit < 55; bit++) {
        root += (((root * root - excess) >> bit) & 1) << (bit - 1);
      }
      for (long low : new long[] {root, -root}) {
        BigInteger tie = BigInteger.valueOf((low & ((1L << 53) - 1)) | (1L << 53));
        BigInteger square = tie.pow(2).subtract(BigInteger.valueOf(excess));
        if (square.bitLength() - square.getLowestSetBit() <= 53) {
          squares.add(square.doubleValue() * 0x1p-106);
        }
      }
    }
    return squares;
  }
}
