package dev.shadegrown.cli;

/** javac found errors, and has printed them. */
final class CompileFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  CompileFailure() {
    super("it does not compile");
  }
}
