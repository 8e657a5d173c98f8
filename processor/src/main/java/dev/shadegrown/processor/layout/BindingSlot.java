package dev.shadegrown.processor.layout;

import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Glsl;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One binding.
 *
 * @param variable the {@code BINDING}, of the type that Java code sees; for an array of arrays,
 *     that of its innermost elements
 * @param entry its numbers, name, access, stages and GLSL facts
 * @param layout of a buffer: the bytes of the variable's type. A uniform that is no struct is
 *     wrapped in one only in {@code entry} and by lowering
 * @param decl its declaration; null if it is generated
 * @param group the shared group that it is a member of
 */
public record BindingSlot(
    Variable variable,
    BindEntry entry,
    @Nullable Layout layout,
    ShaderDecl.@Nullable Binding decl,
    ShaderDecl.@Nullable Group group) {
  /** The one member of the struct that wraps a bare uniform value. */
  public static final String WRAPPED = "value";

  /** The {@code BINDING} as the source has it. */
  public Variable declared() {
    return decl == null ? variable : decl.variable();
  }

  /** Of a loose binding, the GLSL uniform of each member. */
  public List<String> looseNames() {
    Glsl.Binding glsl = entry.glsl();
    return glsl == null ? List.of() : glsl.looseNames();
  }

  /** Its name in the emitted code. */
  public String name() {
    return entry.name();
  }
}
