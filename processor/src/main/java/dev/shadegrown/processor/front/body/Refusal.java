package dev.shadegrown.processor.front.body;

/** Abandons a statement whose error is already reported. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Refusal() {
    super(null, null, false, false);
  }
}
