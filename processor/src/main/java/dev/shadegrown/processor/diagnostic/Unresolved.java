package dev.shadegrown.processor.diagnostic;

/** Code that a shader reaches has a javac error, which a later round's generated class may mend. */
public final class Unresolved extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Span span;

  /** Names the declaration that holds the error. */
  public Unresolved(Span span) {
    super(null, null, false, false);
    this.span = span;
  }

  /** The declaration that holds the error. */
  public Span span() {
    return span;
  }
}
