package dev.shadegrown.cli;

/** A mistake that one line explains, with its fix. */
final class UserError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UserError(String message) {
    super(message);
  }
}
