package dev.shadegrown.cli.check;

/** The device did not do what the JVM does. */
final class WrongAnswer extends RuntimeException {
  private static final long serialVersionUID = 1L;

  WrongAnswer(String message) {
    super(message);
  }
}
