package dev.shadegrown.processor.front.body;

/**
 * Asks for the shader to be translated again, with each value of a sealed interface as a union. The
 * first translation keeps every class at compile time, which is enough for most shaders.
 */
final class NeedsTags extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private NeedsTags() {
    super(null, null, false, false);
  }

  /** Called where values of two classes meet; returns if tags are already in use. */
  static void request(Frame f) {
    if (!f.context.tagged) {
      throw new NeedsTags();
    }
  }
}
