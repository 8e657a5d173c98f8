package dev.shadegrown;

/** Ends a fragment entry that is called on the JVM and reaches {@link Builtins#discard}. */
public final class DiscardException extends RuntimeException {
  private static final long serialVersionUID = 1;

  DiscardException() {
    super("the fragment was discarded");
  }
}
