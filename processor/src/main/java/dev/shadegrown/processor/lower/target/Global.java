package dev.shadegrown.processor.lower.target;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A declaration outside all functions.
 *
 * @param name the name that the interface gave it; null if any will do
 * @param qualifiers what the target writes ahead of it
 * @param spelledType its type, where the IR's type does not say it all
 * @param block the GLSL block that it is the instance of, or for an array the only member of
 */
public record Global(
    Variable variable,
    @Nullable String name,
    String qualifiers,
    @Nullable String spelledType,
    @Nullable String block,
    @Nullable Expr value) {
  /** The types that its declaration spells: a block's members, and not its struct. */
  public List<Type> declaredTypes() {
    return block != null && variable.type() instanceof Type.Struct struct
        ? EntryValues.parts(struct)
        : List.of(variable.type());
  }

  /** A declaration that hosts know by name. */
  public static Global named(Variable variable, String name, String qualifiers) {
    return new Global(variable, name, qualifiers, null, null, null);
  }

  /** A declaration that only the module's own code knows. */
  public static Global internal(Variable variable, String qualifiers, @Nullable Expr value) {
    return new Global(variable, null, qualifiers, null, null, value);
  }
}
