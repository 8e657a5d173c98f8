package dev.shadegrown.setup;

/** Something could not be fetched; the message says why and what to install. */
public final class SetupException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  SetupException(String message) {
    super(message);
  }

  SetupException(String message, Throwable cause) {
    super(message + ": " + cause, cause);
  }
}
