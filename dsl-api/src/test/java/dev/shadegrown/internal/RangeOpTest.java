package dev.shadegrown.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.fail;

import java.util.OptionalInt;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

final class RangeOpTest {
  private static final int[] EDGES = {
    Integer.MIN_VALUE, -65536, -33, 0, 31, 46341, 1 << 30, Integer.MAX_VALUE
  };

  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void aResultHoldsEveryValueThatItsOperandsGive() {
    for (RangeOp op : RangeOp.values()) {
      for (int round = 0; round < 20_000; round++) {
        long left = range();
        long right = range();
        int a = member(left);
        int b = member(right);
        long result = op.apply(left, right);
        exact(op, a, b, right)
            .ifPresent(
                value -> {
                  if (value < Range.min(result) || value > Range.max(result)) {
                    fail(op + " of " + a + " and " + b + " is outside " + Long.toHexString(result));
                  }
                });
      }
    }
  }

  @Test
  void anIndexIsInsideOnlyUpToTheLastElement() {
    assertThat(RangeOp.OUTSIDE.apply(Range.of(0, 9), Range.of(10))).isEqualTo(Range.EMPTY);
    assertThat(RangeOp.OUTSIDE.apply(Range.of(0, 10), Range.of(10))).isEqualTo(Range.ANY);
    assertThat(RangeOp.OUTSIDE.apply(Range.of(-1, 9), Range.of(10))).isEqualTo(Range.ANY);
  }

  /** A value that the result must hold, if these two give one. */
  private static OptionalInt exact(RangeOp op, int a, int b, long right) {
    int divisor = b == 0 ? 1 : b;
    boolean kept =
        switch (op) {
          case EQUAL -> a == b;
          case NOT_EQUAL -> a != b;
          case LESS -> a < b;
          case LESS_EQUAL -> a <= b;
          case GREATER -> a > b;
          case GREATER_EQUAL -> a >= b;
          case OUTSIDE -> a < 0 || a >= b;
          case ESCAPES -> a < Range.min(right) || a > Range.max(right);
          default -> true;
        };
    int value =
        switch (op) {
          case ADD -> a + b;
          case SUBTRACT -> a - b;
          case MULTIPLY -> a * b;
          case DIVIDE -> a / divisor;
          case REMAINDER -> a % divisor;
          case UNSIGNED_DIVIDE -> Integer.divideUnsigned(a, divisor);
          case UNSIGNED_REMAINDER -> Integer.remainderUnsigned(a, divisor);
          case AND -> a & b;
          case OR -> a | b;
          case XOR -> a ^ b;
          case SHIFT_LEFT -> a << b;
          case SHIFT_RIGHT -> a >> b;
          case UNSIGNED_SHIFT_RIGHT -> a >>> b;
          case MIN -> Math.min(a, b);
          case MAX -> Math.max(a, b);
          case ABS -> Math.abs(a);
          case JOIN -> a % 2 == 0 ? a : b;
          default -> a;
        };
    return kept ? OptionalInt.of(value) : OptionalInt.empty();
  }

  private long range() {
    int a = number();
    int b = random.nextInt(3) == 0 ? a : number();
    return Range.of(Math.min(a, b), Math.max(a, b));
  }

  private int number() {
    return random.nextInt(-3, 4) + (random.nextBoolean() ? 0 : EDGES[random.nextInt(EDGES.length)]);
  }

  private int member(long range) {
    return (int)
        switch (random.nextInt(3)) {
          case 0 -> Range.min(range);
          case 1 -> Range.max(range);
          default -> random.nextLong(Range.min(range), Range.max(range) + 1);
        };
  }
}
