package dev.shadegrown.cli.check;

/** What a check is about never happens on this device. */
final class NotApplicable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  NotApplicable(String reason) {
    super(reason);
  }
}
