package dev.shadegrown.processor.analyse.proof;

import dev.shadegrown.internal.Range;
import dev.shadegrown.internal.RangeOp;
import dev.shadegrown.processor.analyse.proof.Symbolic.Word;

/**
 * Follows a float that is clamped between ints on its way to being an index. It is held as the word
 * that a cast would make of it, which {@code min} and {@code max} order as they do the float.
 */
final class ClampedFloats {
  /** The ints that a float holds exactly. */
  private static final long EXACT = Range.of(-(1 << 24), 1 << 24);

  private ClampedFloats() {}

  /** The result of Java's cast of a float to an int, which is zero for NaN. */
  static Symbolic cast(int range, Formula formula) {
    return new Word(formula.apply(RangeOp.JOIN, range, formula.zero), false);
  }

  /** The float that an int is converted to. */
  static Symbolic from(int range, Formula formula) {
    int rounded = formula.apply(RangeOp.ESCAPES, range, formula.range(EXACT));
    return new Word(formula.apply(RangeOp.JOIN, range, rounded), false);
  }
}
