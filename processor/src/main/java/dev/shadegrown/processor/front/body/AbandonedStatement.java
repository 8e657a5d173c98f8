package dev.shadegrown.processor.front.body;

/** Abandons a statement whose error is already reported. */
final class AbandonedStatement extends RuntimeException {
  private static final long serialVersionUID = 1L;

  AbandonedStatement() {
    super(null, null, false, false);
  }
}
