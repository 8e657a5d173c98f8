package dev.shadegrown.processor.ir;

import dev.shadegrown.processor.diagnostic.Span;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A function with its body. */
public final class Function {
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

  private final Signature signature;
  private final List<Stmt> body;
  private final @Nullable RawCode raw;

  // Threads may race to set it, which is harmless since all its fields are final.
  private @Nullable Contents contents;

  /** With {@code raw}, the user's own target code stands in for the empty {@code body}. */
  public Function(Signature signature, List<Stmt> body, @Nullable RawCode raw) {
    this.signature = signature;
    this.body = body;
    this.raw = raw;
  }

  /** A function written in the IR. */
  public Function(Signature signature, List<Stmt> body) {
    this(signature, body, null);
  }

  public Signature signature() {
    return signature;
  }

  public List<Stmt> body() {
    return body;
  }

  public @Nullable RawCode raw() {
    return raw;
  }

  /** What its body holds. It is found once, and lasts until a pass changes the body. */
  public Contents contents() {
    Contents known = contents;
    if (known == null) {
      known = new Contents(body);
      contents = known;
    }
    return known;
  }

  /** The same function with another body. */
  @SuppressWarnings("ReferenceEquality") // Rewrites return the very list that they leave alone.
  public Function withBody(List<Stmt> statements) {
    return statements == body ? this : new Function(signature, statements, raw);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Function that
        && signature.equals(that.signature)
        && body.equals(that.body)
        && Objects.equals(raw, that.raw);
  }

  @Override
  public int hashCode() {
    return signature.hashCode();
  }
}
