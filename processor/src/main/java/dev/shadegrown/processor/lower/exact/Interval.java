package dev.shadegrown.processor.lower.exact;

import dev.shadegrown.processor.ir.Operator;
import java.util.Arrays;

/** The values that a word may have, read as signed. */
record Interval(long min, long max) {
  static final Interval ANY = new Interval(Integer.MIN_VALUE, Integer.MAX_VALUE);
  static final Interval NATURAL = new Interval(0, Integer.MAX_VALUE);

  /** The least interval with these values, or {@link #ANY} if one of them would wrap. */
  static Interval of(long... values) {
    long min = Arrays.stream(values).min().orElseThrow();
    long max = Arrays.stream(values).max().orElseThrow();
    return min < ANY.min || max > ANY.max ? ANY : new Interval(min, max);
  }

  boolean natural() {
    return min >= 0;
  }

  boolean excludesZero() {
    return min > 0 || max < 0;
  }

  Interval meet(Interval other) {
    long from = Math.max(min, other.min);
    long to = Math.min(max, other.max);
    // Contradictory facts hold only in code that never runs.
    return from > to ? this : new Interval(from, to);
  }

  Interval join(Interval other) {
    return new Interval(Math.min(min, other.min), Math.max(max, other.max));
  }

  Interval apply(Operator op, Interval right, boolean unsigned) {
    boolean count = right.min >= 0 && right.max < 32;
    if (unsigned && !natural() && op == Operator.SHIFT_RIGHT) {
      return count ? of(0, 0xffffffffL >> right.min) : ANY;
    }
    return switch (op) {
      case ADD -> of(min + right.min, max + right.max);
      case SUBTRACT -> of(min - right.max, max - right.min);
      case MULTIPLY -> of(min * right.min, min * right.max, max * right.min, max * right.max);
      case DIVIDE ->
          right.min > 0 && (natural() || !unsigned)
              ? of(min / right.min, min / right.max, max / right.min, max / right.max)
              : ANY;
      case REMAINDER ->
          right.min > 0
              ? of(natural() || unsigned ? 0 : 1 - right.max, right.max - 1)
              : natural() ? of(0, max) : ANY;
      case AND ->
          natural()
              ? of(0, right.natural() ? Math.min(max, right.max) : max)
              : right.natural() ? of(0, right.max) : ANY;
      case OR, XOR ->
          natural() && right.natural()
              ? of(0, Math.max(0, 2 * Long.highestOneBit(max | right.max) - 1))
              : ANY;
      case SHIFT_LEFT -> count && natural() ? of(min << right.min, max << right.max) : ANY;
      case SHIFT_RIGHT ->
          count
              ? of(min >> right.min, min >> right.max, max >> right.min, max >> right.max)
              : of(min, max, 0);
      default -> ANY;
    };
  }
}
