package dev.shadegrown.processor.ir;

import dev.shadegrown.processor.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function with its body.
 *
 * @param raw the user's own target code, which stands in for the empty {@code body}
 */
public record Function(Signature signature, List<Stmt> body, @Nullable RawCode raw) {
  /**
   * An expression, or statements if it has a semicolon, over the parameters' names; may be empty.
   *
   * @param span where the user wrote it
   * @param included the declarations from a WGSL file that it calls into, each whole
   * @param features the device features that those need
   */
  public record RawCode(
      String wgsl, String glsl, Span span, List<String> included, List<String> features) {
    /** Stands for the type of the function's result. */
    public static final String RESULT_TYPE = "$result";
  }

  /** A function written in the IR. */
  public Function(Signature signature, List<Stmt> body) {
    this(signature, body, null);
  }

  /** The same function with another body. */
  public Function withBody(List<Stmt> statements) {
    return new Function(signature, statements, raw);
  }
}
