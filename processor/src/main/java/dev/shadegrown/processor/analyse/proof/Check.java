package dev.shadegrown.processor.analyse.proof;

import dev.shadegrown.processor.diagnostic.Span;

/** Something that must never happen at a place in the source, for its cost to be left out. */
public record Check(Kind kind, Span span) {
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
