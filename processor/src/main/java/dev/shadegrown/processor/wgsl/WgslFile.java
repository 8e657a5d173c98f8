package dev.shadegrown.processor.wgsl;

import dev.shadegrown.Access;
import dev.shadegrown.Stage;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a module declares. Each list is in the order of the source, and positions are of names. */
public final class WgslFile {
  /**
   * A buffer, a texture or a sampler.
   *
   * @param access of a storage buffer or a storage texture; else {@code INFERRED}
   */
  public record Binding(
      String name,
      int group,
      int binding,
      boolean uniform,
      Access access,
      WgslType type,
      String doc,
      int position) {
    /** Whether it is a texture that a filtering sampler may read. */
    public boolean filterable() {
      return type instanceof WgslType.Opaque opaque
          && !(opaque.java() instanceof Type.Texture texture
              && (texture.depth() || texture.element() != Type.Scalar.FLOAT));
    }

    /** Whether both have the same group and number. */
    public boolean sharesSlot(Binding other) {
      return group == other.group && binding == other.binding;
    }
  }

  /**
   * An {@code override}.
   *
   * @param optional whether it has a value of its own
   * @param initial that value, unless it depends on another override or cannot be worked out
   */
  public record Constant(
      String name,
      WgslType.Scalar type,
      @Nullable Integer id,
      boolean optional,
      @Nullable String initial,
      String doc,
      int position) {}

  /**
   * A variable that is no binding.
   *
   * @param type null if only its value gives it
   */
  public record Variable(String name, String space, @Nullable WgslType type, int position) {}

  /** A parameter of a function. */
  public record Parameter(String name, WgslType type, String doc, int position) {}

  /** A function that is no entry. */
  public record Function(
      String name,
      List<Parameter> parameters,
      @Nullable WgslType result,
      String doc,
      int position) {}

  /**
   * A value that enters or leaves an entry. It has a location or is a built-in.
   *
   * @param owner the parameter that it is a member of
   */
  public record Port(
      String name,
      WgslType type,
      @Nullable Integer location,
      @Nullable String builtin,
      @Nullable String interpolation,
      @Nullable String sampling,
      @Nullable Parameter owner,
      String doc,
      int position) {}

  /**
   * The size of a workgroup on one axis.
   *
   * @param size with the defaults of any overrides
   */
  public record Axis(int size, String code) {}

  /** An entry point; only a compute entry has {@code workgroupSize}, with one to three axes. */
  public record Entry(
      String name,
      Stage stage,
      List<Port> inputs,
      List<Port> outputs,
      List<Axis> workgroupSize,
      String doc,
      int position) {
    /** The inputs that come from vertex buffers. */
    public List<Port> attributes() {
      return Lists.filter(inputs, port -> stage == Stage.VERTEX && port.location != null);
    }
  }

  /** A texture and a sampler that meet in a call. */
  public record Pair(String texture, String sampler) {}

  /** A variable that may be written; {@code member} is null for any part of it. */
  public record Write(String variable, @Nullable String member) {}

  /**
   * What some functions reach, themselves included.
   *
   * @param names the module's own
   * @param predeclared WGSL's types and functions
   */
  public record Reached(
      Set<String> names, Set<String> predeclared, Set<Pair> pairs, Set<Write> writes) {
    /** Whether a member of a variable, or with null the variable at all, may be written. */
    public boolean writes(String variable, @Nullable String member) {
      return writes.contains(new Write(variable, null))
          || writes.stream()
              .anyMatch(
                  write ->
                      write.variable.equals(variable)
                          && (member == null || member.equals(write.member)));
    }
  }

  final Parser parsed;
  final DeclarationOrder order;
  private final WgslSource source;
  private final ModuleReader read;
  private final CallGraph calls;

  /**
   * Reads the module that some files make.
   *
   * @throws WgslException at the first thing that is malformed
   */
  public WgslFile(List<WgslSource.File> files) {
    source = Linker.join(files);
    parsed = new Parser(source);
    order = new DeclarationOrder(source, parsed.declarations, true);
    requireEnabled();
    read = new ModuleReader(source, order, parsed.comments);
    calls = new CallGraph(order);
    read.entries.forEach(entry -> read.checkSlots(entry, reach(List.of(entry.name()))));
  }

  private void requireEnabled() {
    if (Lists.any(parsed.directives, directive -> directive.extensions().contains("f16"))) {
      return;
    }
    for (Declaration declaration : parsed.declarations) {
      for (Expression.Name name : declaration.uses.names) {
        if (Words.OF_F16.contains(name.text()) && !order.byName.containsKey(name.text())) {
          throw source.error(name.start(), name.text() + " needs 'enable f16;' at the top");
        }
      }
    }
  }

  public WgslSource source() {
    return source;
  }

  /** The comment at its top. */
  public String doc() {
    return parsed.comments.heading();
  }

  public List<Binding> bindings() {
    return read.bindings;
  }

  public List<Constant> overrides() {
    return read.overrides;
  }

  public List<Variable> variables() {
    return read.variables;
  }

  public List<Function> functions() {
    return read.functions;
  }

  public List<Entry> entries() {
    return read.entries;
  }

  /** What the declarations of these names reach. */
  public Reached reach(Collection<String> roots) {
    return calls.reach(roots);
  }

  /** What these entries reach; with none, what any declaration does. */
  public Reached reachOf(List<Entry> entries) {
    return reach(
        entries.isEmpty() ? order.byName.keySet() : entries.stream().map(Entry::name).toList());
  }

  /**
   * The bindings that a shader must declare: those that are reached and, for the {@code whole}
   * file, any others that have a Java type and a slot of their own.
   */
  public List<Binding> bindingsOf(Reached reached, boolean whole) {
    return Lists.filter(
        bindings(),
        binding ->
            (reached.names.contains(binding.name) && !entries().isEmpty())
                || (whole
                    && Lists.filter(bindings(), binding::sharesSlot).size() == 1
                    && !(binding.type instanceof WgslType.Opaque opaque && opaque.java() == null)));
  }

  /** Throws if entries reach data that no layout of bind groups describes. */
  public void requireBindable(Reached reached) {
    for (Variable variable : variables()) {
      if (!entries().isEmpty()
          && reached.names.contains(variable.name)
          && !List.of("private", "workgroup").contains(variable.space)) {
        throw source.error(
            variable.position,
            "Java cannot set a var<"
                + variable.space
                + ">; make it a var<uniform>, with a @group and a @binding");
      }
    }
  }

  /** The arguments such as {@code &a[i]} in a function's calls of others, on which naga aborts. */
  List<Expression> pointersToParts(Declaration function) {
    return function.uses.calls.stream()
        .filter(call -> order.byName.containsKey(call.callee().text()))
        .flatMap(call -> call.arguments().stream())
        .filter(argument -> Scopes.Local.of(argument).pointsInside())
        .toList();
  }

  /** The names of the device features that some of its code needs. */
  public List<String> features(Reached reached) {
    Set<String> features = new TreeSet<>();
    for (Parser.Directive directive : parsed.directives) {
      if (directive.keyword().is("enable")) {
        directive
            .extensions()
            .forEach(
                name -> features.add(name.equals("f16") ? "shader-f16" : name.replace('_', '-')));
      }
    }
    for (String name : reached.predeclared) {
      if (name.startsWith("subgroup") || name.startsWith("quad")) {
        features.add("subgroups");
      } else if (name.endsWith("64")) {
        features.add(name.equals("f64") ? "shader-f64" : "shader-int64");
      }
    }
    return List.copyOf(features);
  }
}
