package dev.shadegrown.cli.check;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

/** No driver at hand gives wrong numbers, so this shows that they would be noticed. */
class ComparisonTest {
  private final Comparison close = new Comparison(1e-6, 2);

  @Test
  void namesTheFirstWrongResultAndCountsThem() {
    assertThat(failure(Comparison.EXACT, new int[] {5, -1, -1}, new int[] {5, 255, 0}))
        .isEqualTo("item 1 is 255, not -1; 2 of 3 results are wrong");
  }

  @Test
  void floatsMayLoseOnlyLastBitsSubnormalsAndTheSignOfZero() {
    close.require(
        new float[] {1, -0f, 1e-40f, Float.NaN},
        new float[] {1.0000005f, 0, 0, Float.NaN},
        i -> "");
    float[] expected = {1, Float.NaN, 2, Float.POSITIVE_INFINITY};
    assertThat(failure(close, expected, new float[] {1.00001f, 0, Float.NaN, Float.MAX_VALUE}))
        .contains("4 of 4");
  }

  @Test
  void doublesAreExactUnlessUlpsAreAllowed() {
    double[] expected = {1, -0.0, Double.MIN_VALUE};
    double[] near = {Math.nextUp(1.0), 0, 0};
    close.require(expected, near, i -> "");
    assertThat(failure(Comparison.EXACT, expected, near)).contains("3 of 3");
    assertThat(failure(close, new double[] {1}, new double[] {1 + 0x3p-52})).contains("1 of 1");
  }

  private static String failure(Comparison comparison, Object expected, Object actual) {
    return assertThrows(
            WrongAnswer.class, () -> comparison.require(expected, actual, i -> "item " + i))
        .getMessage();
  }
}
