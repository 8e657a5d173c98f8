package dev.shadegrown.processor.print;

import static com.google.common.truth.Truth.assertThat;

import java.math.BigDecimal;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FloatLiteralsTest {
  @Test
  void aShortDecimalKeepsItsDigits() {
    for (int digits = -1_000_003; digits < 1_000_003; digits += 997) {
      for (int places = 1; places <= 4; places++) {
        BigDecimal decimal = BigDecimal.valueOf(digits % 1_000_000, places).stripTrailingZeros();
        assertThat(FloatLiterals.spell(decimal.floatValue()))
            .isEqualTo(decimal.toPlainString() + (decimal.scale() > 0 ? "" : ".0"));
      }
    }
  }

  @Test
  void everyFloatComesBackThroughADouble() {
    new Random(1)
        .ints(20_000)
        .mapToObj(Float::intBitsToFloat)
        .filter(Float::isFinite)
        .forEach(
            value ->
                assertThat((float) Double.parseDouble(FloatLiterals.spell(value)))
                    .isEqualTo(value));
  }

  @Test
  void spellingsAreShortAndAlwaysFloats() {
    assertThat(
            Stream.of(1f, 0.1f, -0f, 255f, 1e-6f, 1e30f, 16777216f, Float.MIN_VALUE)
                .map(FloatLiterals::spell)
                .toList())
        .containsExactly("1.0", "0.1", "-0.0", "255.0", "1e-6", "1e30", "16777216.0", "1e-45")
        .inOrder();
  }

  @Test
  void theLargestFloatIsNotRoundedUpPastItself() {
    assertThat(Double.parseDouble(FloatLiterals.spell(Float.MAX_VALUE)))
        .isAtMost((double) Float.MAX_VALUE);
  }
}
