package dev.shadegrown.processor.analyse.range;

import dev.shadegrown.internal.Range;
import dev.shadegrown.internal.RangeOp;

/** The values that a word may have, read as signed. */
public record Interval(long min, long max) {
  public static final Interval ANY = new Interval(Integer.MIN_VALUE, Integer.MAX_VALUE);
  public static final Interval NATURAL = new Interval(0, Integer.MAX_VALUE);

  /** The least interval with these values, or {@link #ANY} if one of them would wrap. */
  public static Interval of(long one, long other) {
    long min = Math.min(one, other);
    long max = Math.max(one, other);
    return min < ANY.min || max > ANY.max ? ANY : new Interval(min, max);
  }

  public static Interval of(long value) {
    return of(value, value);
  }

  /** Whether it rules out no value. */
  public boolean any() {
    return min == ANY.min && max == ANY.max;
  }

  public boolean natural() {
    return min >= 0;
  }

  public boolean excludesZero() {
    return min > 0 || max < 0;
  }

  public Interval meet(Interval other) {
    long from = Math.max(min, other.min);
    long to = Math.min(max, other.max);
    // Contradictory facts hold only in code that never runs.
    return from > to ? this : new Interval(from, to);
  }

  public Interval join(Interval other) {
    return new Interval(Math.min(min, other.min), Math.max(max, other.max));
  }

  public Interval apply(RangeOp op, Interval right) {
    long range = op.apply(Range.of(min, max), Range.of(right.min, right.max));
    return range == Range.EMPTY ? ANY : new Interval(Range.min(range), Range.max(range));
  }
}
