package dev.shadegrown.processor.ir;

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
   */
  public record RawCode(String wgsl, String glsl) {}

  /** A function written in the IR. */
  public Function(Signature signature, List<Stmt> body) {
    this(signature, body, null);
  }

  /** The same function with another body. */
  public Function withBody(List<Stmt> statements) {
    return new Function(signature, statements, raw);
  }
}
