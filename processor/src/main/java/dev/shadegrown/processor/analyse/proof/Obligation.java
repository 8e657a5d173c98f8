package dev.shadegrown.processor.analyse.proof;

import dev.shadegrown.processor.ir.Check;

/** Something that a proof must rule out at one operation, for its test to be left out. */
public record Obligation(Kind kind, Check check) {
  /** What must not happen. */
  public enum Kind {
    /** An index out of bounds. */
    INDEX,
    /** A divisor of zero. */
    DIVISOR,
    /** A {@code throw} or a failed {@code assert}. */
    THROW,
    /** A negative operand of a division. */
    SIGN
  }
}
