package dev.shadegrown.processor.ir;

import dev.shadegrown.processor.diagnostic.Span;

/**
 * The identity of an operation that Java checks: an index, an integer division or a {@code throw}.
 * Proofs are about these. A copy of the operation keeps its check only if it runs on values that
 * the original could have had; anything else takes a new one, of which nothing is proved.
 */
public final class Check {
  /** That of an operation that the compiler made, and knows to be safe. */
  public static final Check NONE = new Check(Span.NONE);

  private final Span span;

  private Check(Span span) {
    this.span = span;
  }

  /** A new check that reports a failure at this place; {@link #NONE} if there is no place. */
  public static Check at(Span span) {
    return span.equals(Span.NONE) ? NONE : new Check(span);
  }

  public Span span() {
    return span;
  }
}
