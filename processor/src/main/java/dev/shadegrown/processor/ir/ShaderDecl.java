package dev.shadegrown.processor.ir;

import dev.shadegrown.Stage;
import dev.shadegrown.processor.diagnostic.Span;
import java.util.List;

/** What a shader class declares, without its code. */
public record ShaderDecl(
    JavaName java, List<Component> components, List<Entry> entries, String doc, Span span) {
  /** A record component or a final field. */
  public sealed interface Component {
    /** The Java name. */
    String name();
  }

  /**
   * One value or resource.
   *
   * @param variable a {@code BINDING}, {@code PARAM} or {@code OVERRIDE} of the Java-facing type
   * @param writable whether shader code may write it: a storage buffer or texture not declared
   *     read-only
   */
  public record Binding(String name, Variable variable, boolean writable) implements Component {}

  /** A component whose type is a {@code @BindGroup} record. */
  public record Group(String name, JavaName java, List<Binding> bindings, Span span)
      implements Component {}

  /**
   * An entry's parameter.
   *
   * @param variable a {@code PARAMETER} of the Java-facing type, or a {@code WORKGROUP} global
   */
  public record Parameter(Variable variable, Hints hints) {}

  /** An entry method; its name is unique among the shader's entries. */
  public record Entry(
      String name,
      Stage stage,
      List<Parameter> parameters,
      Type result,
      Hints resultHints,
      String doc,
      Span span) {}
}
