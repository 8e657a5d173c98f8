package dev.shadegrown.processor.ir;

import dev.shadegrown.Access;
import dev.shadegrown.Stage;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.reflect.Packing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a shader class declares, without its code.
 *
 * @param raisedLimits whether it may need more than WebGPU's default limits
 * @param hostClasses the structs that cross to the host, each after its members
 * @param tables for the runtime, the mutable statics that its code copies; empty until that is read
 */
public record ShaderDecl(
    JavaName java,
    List<Component> components,
    List<Entry> entries,
    boolean raisedLimits,
    Map<Type.Struct, HostClass> hostClasses,
    String doc,
    Span span,
    List<String> tables) {
  /** The same declaration, with its code's tables. */
  public ShaderDecl withTables(List<String> found) {
    return new ShaderDecl(java, components, entries, raisedLimits, hostClasses, doc, span, found);
  }

  /** Every value and resource, those of shared groups included, in declaration order. */
  public List<Binding> bindings() {
    List<Binding> all = new ArrayList<>();
    for (Component component : components) {
      all.addAll(
          component instanceof Group group ? group.bindings() : List.of((Binding) component));
    }
    return all;
  }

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
   * @param materials the materials that it is a member of, the outermost first. Its name is then a
   *     path, such as {@code material.albedo}
   * @param plain whether it is a value for which no annotation or type asks for a buffer
   * @param fallback of a texture that may be left out, its texel's four bytes
   */
  public record Binding(
      String name,
      Variable variable,
      boolean writable,
      Options options,
      List<Material> materials,
      boolean plain,
      @Nullable List<Integer> fallback)
      implements Component {
    /** One that the compiler adds. */
    public Binding(String name, Variable variable, boolean writable, Options options) {
      this(name, variable, writable, options, List.of(), false, null);
    }
  }

  /**
   * A class that holds textures or samplers, so that each of its members is a component.
   *
   * @param path of the component or member that has this class
   * @param stem of what is generated for it, which differs for each list of type arguments
   */
  public record Material(String path, JavaName java, String stem) {}

  /**
   * What annotations say of a binding.
   *
   * @param uniform whether it is a uniform buffer; any other buffer is a storage buffer
   * @param packing of a buffer; a uniform of a WGSL file may have the storage layout
   * @param access as stated; in a shared group, never {@code INFERRED} for what has an access
   * @param visibility for a member of a shared group, the stages in its layout
   * @param pins the {@code @Offset} and {@code @Size} of a member of {@code params}
   */
  public record Options(
      boolean uniform,
      Packing packing,
      Access access,
      boolean dynamic,
      @Nullable Integer group,
      @Nullable Integer binding,
      boolean hostOwned,
      boolean loose,
      boolean unfilterable,
      @Nullable Set<Stage> visibility,
      Hints pins) {
    /** No annotation. */
    public static final Options NONE =
        of(false, Packing.STORAGE, Access.INFERRED, null, Hints.NONE);

    /** Leaves every other option as it is with no annotation. */
    public static Options of(
        boolean uniform,
        Packing packing,
        Access access,
        @Nullable Set<Stage> visibility,
        Hints pins) {
      return new Options(
          uniform, packing, access, false, null, null, false, false, false, visibility, pins);
    }
  }

  /** A component whose type is a {@code @BindGroup} record; {@code group} is its pinned number. */
  public record Group(
      String name,
      JavaName java,
      List<Binding> bindings,
      @Nullable Integer group,
      Map<Type.Struct, HostClass> hostClasses,
      Span span)
      implements Component {}

  /**
   * An entry's parameter.
   *
   * @param variable a {@code PARAMETER} of the Java-facing type, or a {@code WORKGROUP} global
   */
  public record Parameter(Variable variable, Hints hints) {}

  /**
   * An entry method; its name is unique among the shader's entries.
   *
   * @param workgroupSize of a compute entry: x, y and z, with 1 where an override gives the size
   * @param workgroupSizeFrom the {@code OVERRIDE}s that give the first axes their size
   * @param sizeStated whether the user chose the workgroup size
   */
  public record Entry(
      String name,
      Stage stage,
      List<Parameter> parameters,
      Type result,
      Hints resultHints,
      List<Integer> workgroupSize,
      List<Variable> workgroupSizeFrom,
      boolean sizeStated,
      String doc,
      Span span) {
    /** The {@code @Index} parameter, if it has one. */
    public @Nullable Variable index() {
      for (Parameter parameter : parameters) {
        if (parameter.hints().system() == SystemValue.INDEX) {
          return parameter.variable();
        }
      }
      return null;
    }

    /** The axes of its {@code @Index}, or 0. */
    public int indexDimensions() {
      Variable index = index();
      if (index == null) {
        return 0;
      }
      return index.type() instanceof Type.Vector vector ? vector.size() : 1;
    }
  }
}
