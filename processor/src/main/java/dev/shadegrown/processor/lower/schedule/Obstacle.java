package dev.shadegrown.processor.lower.schedule;

import dev.shadegrown.processor.diagnostic.Span;

/** Something in an entry that rules a schedule out. It is no error: the plain code runs. */
final class Obstacle extends RuntimeException {
  private static final long serialVersionUID = 1;

  final transient Span span;

  Obstacle(Span span, String message) {
    super(message, null, false, false);
    this.span = span;
  }
}
