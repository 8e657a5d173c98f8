package dev.shadegrown.processor.wgsl;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Access;
import dev.shadegrown.Stage;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.wgsl.WgslFile.Binding;
import dev.shadegrown.processor.wgsl.WgslFile.Entry;
import dev.shadegrown.processor.wgsl.WgslFile.Parameter;
import dev.shadegrown.processor.wgsl.WgslFile.Port;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives a module's declarations their types and numbers, and checks what a host relies on. */
final class ModuleReader {
  /** What each entry reaches is worked out apart, which must not take quadratic time. */
  static final int MAX_ENTRIES = 256;

  /** The most bindings and overrides together, which a binder's method can take. */
  static final int MAX_COMPONENTS = 250;

  private static final Set<String> OTHER_SPACES =
      Set.of("private", "workgroup", "immediate", "push_constant");

  final List<Binding> bindings = new ArrayList<>();
  final List<WgslFile.Constant> overrides = new ArrayList<>();
  final List<WgslFile.Variable> variables = new ArrayList<>();
  final List<WgslFile.Function> functions = new ArrayList<>();
  final List<Entry> entries = new ArrayList<>();

  private final WgslSource source;
  private final Map<String, Declaration> declared;
  private final Comments comments;
  private final TypeResolver types;
  private final Evaluator constants;
  private final Set<Integer> ids = new HashSet<>();

  ModuleReader(WgslSource source, DeclarationOrder order, Comments comments) {
    this.source = source;
    this.comments = comments;
    declared = order.byName;
    types = new TypeResolver(source, declared);
    constants = types.constants;
    order.sorted.forEach(this::read);
    bindings.sort(Comparator.comparingInt(Binding::position));
    overrides.sort(Comparator.comparingInt(WgslFile.Constant::position));
    variables.sort(Comparator.comparingInt(WgslFile.Variable::position));
    functions.sort(Comparator.comparingInt(WgslFile.Function::position));
    entries.sort(Comparator.comparingInt(Entry::position));
  }

  private void read(Declaration declaration) {
    switch (declaration.kind) {
      case ALIAS, STRUCT -> types.define(declaration, comments);
      case CONST -> constants.defineConstant(declaration);
      case OVERRIDE -> override(declaration);
      case VAR -> variable(declaration);
      case FUNCTION -> function(declaration);
      case ASSERTION -> {
        if (constants.attempt(requireNonNull(declaration.value)) instanceof Value.Single truth
            && !truth.isTrue()) {
          throw error(declaration, "this assertion is false");
        }
      }
    }
    if (entries.size() > MAX_ENTRIES || bindings.size() + overrides.size() > MAX_COMPONENTS) {
      throw error(
          declaration,
          "a module can have at most "
              + (entries.size() > MAX_ENTRIES
                  ? MAX_ENTRIES + " entries"
                  : MAX_COMPONENTS + " bindings and overrides")
              + "; split it");
    }
  }

  private WgslException error(Declaration at, String problem) {
    return source.error(at.name.start(), problem);
  }

  private String doc(Declaration declaration) {
    return comments.about(declaration.start, declaration.end);
  }

  private @Nullable Integer number(List<Attribute> attributes, String name) {
    Attribute attribute = Attribute.find(attributes, name);
    return attribute == null
        ? null
        : constants.integer(attribute.arguments().get(0), 0, "@" + name);
  }

  private void override(Declaration override) {
    WgslType.Scalar type = constants.defineOverride(override);
    Integer id = number(override.attributes, "id");
    if (id != null && !ids.add(id)) {
      throw error(override, "another override has @id(" + id + "); change one");
    }
    Expression value = override.value;
    String initial = null;
    if (value != null
        && !constants.readsOverride(value)
        && constants.attempt(value) instanceof Value.Single one) {
      initial =
          type == WgslType.Scalar.BOOL
              ? String.valueOf(one.isTrue())
              : type.isFloat() ? String.valueOf((float) one.asDouble()) : "" + one.whole();
    }
    overrides.add(
        new WgslFile.Constant(
            override.name(),
            type,
            id,
            value != null,
            initial,
            doc(override),
            override.name.start()));
  }

  private void variable(Declaration variable) {
    String name = variable.name();
    int at = variable.name.start();
    String space = variable.qualifier(0, "");
    WgslType type = variable.type == null ? null : types.of(variable.type);
    Integer group = number(variable.attributes, "group");
    Integer binding = number(variable.attributes, "binding");
    if (variable.qualifiers.size() > (space.equals("storage") ? 2 : 1)) {
      throw error(variable, "only var<storage> has an access mode, and it has one");
    }
    if (variable.value != null && !space.equals("private")) {
      throw error(variable, "only a var<private> can be given a value here");
    }
    if (OTHER_SPACES.contains(space)) {
      if (group != null || binding != null) {
        throw error(variable, "a var<" + space + "> has no @group or @binding");
      }
      if (type != null && (type.size() == 0 || type.tail() != null)) {
        throw error(variable, "a var<" + space + "> cannot be a " + type);
      }
      variables.add(new WgslFile.Variable(name, space, type, at));
      return;
    }
    Access access = access(variable, space, requireNonNull(type));
    if (group == null || binding == null) {
      throw error(variable, name + " needs both a @group and a @binding");
    }
    bindings.add(
        new Binding(
            name, group, binding, space.equals("uniform"), access, type, doc(variable), at));
  }

  /** Checks a binding's type against its address space. */
  private Access access(Declaration variable, String space, WgslType type) {
    if (type instanceof WgslType.Opaque opaque && (space.isEmpty() || opaque.java() == null)) {
      return opaque.access();
    }
    if (!space.equals("uniform") && !space.equals("storage")) {
      throw error(
          variable,
          "a "
              + type
              + " at module scope needs one of var<uniform>, var<storage>, var<workgroup> and"
              + " var<private>");
    }
    Access access =
        space.equals("uniform")
            ? Access.INFERRED
            : types.access(variable.qualifier(1, "read"), variable.name.start());
    String fault = null;
    if (!type.traits().hostShareable()) {
      fault = "a buffer cannot hold a bool, a texture or a length that an override gives";
    } else if (access == Access.WRITE) {
      fault = "a storage buffer is read or read_write";
    } else if (type.traits().atomic() && access != Access.READ_WRITE) {
      fault = "an atomic needs var<storage, read_write>";
    } else if (type.tail() != null && access == Access.INFERRED) {
      fault = "an array with no length needs var<storage>";
    }
    if (fault != null) {
      throw error(variable, fault);
    }
    return access;
  }

  private void function(Declaration function) {
    List<Parameter> parameters =
        Lists.map(
            function.fields,
            field ->
                new Parameter(
                    field.name().text(),
                    types.of(field.type()),
                    comments.about(field.start(), field.type().end()),
                    field.name().start()));
    WgslType result = function.type == null ? null : types.of(function.type);
    List<Stage> stages =
        Lists.filter(
            List.of(Stage.values()),
            stage -> function.attribute(stage.name().toLowerCase(Locale.ROOT)) != null);
    Attribute size = function.attribute("workgroup_size");
    if (stages.size() > 1) {
      throw error(function, "an entry has one stage");
    }
    if (stages.contains(Stage.COMPUTE) == (size == null)) {
      throw error(function, "@compute and @workgroup_size go together; add the other");
    }
    String doc = comments.about(function.start, function.bodyStart);
    int at = function.name.start();
    if (stages.isEmpty()) {
      functions.add(new WgslFile.Function(function.name(), parameters, result, doc, at));
      return;
    }
    List<Port> inputs = new ArrayList<>();
    for (int i = 0; i < parameters.size(); i++) {
      ports(parameters.get(i), function.fields.get(i).attributes(), inputs);
    }
    List<Port> outputs = new ArrayList<>();
    if (result != null) {
      Attribute builtin = Attribute.find(function.resultAttributes, "builtin");
      String name = builtin == null ? "color" : requireNonNull(builtin.word(0));
      ports(new Parameter(name, result, "", at), function.resultAttributes, outputs);
    }
    checkLocations(inputs, stages.get(0));
    if (stages.contains(Stage.VERTEX)
        ? !Lists.any(outputs, port -> "position".equals(port.builtin()))
        : stages.contains(Stage.COMPUTE) && result != null) {
      throw error(
          function,
          stages.contains(Stage.VERTEX)
              ? "a vertex entry must return a @builtin(position)"
              : "a compute entry returns nothing");
    }
    List<WgslFile.Axis> axes = size == null ? List.of() : Lists.map(size.arguments(), this::axis);
    entries.add(new Entry(function.name(), stages.get(0), inputs, outputs, axes, doc, at));
  }

  private WgslFile.Axis axis(Expression size) {
    return new WgslFile.Axis(
        constants.readsOverride(size)
            ? constants.byDefault(size)
            : constants.integer(size, 1, "a workgroup's size"),
        source.text().substring(size.start(), size.end()));
  }

  private void ports(Parameter whole, List<Attribute> attributes, List<Port> into) {
    if (!(whole.type() instanceof WgslType.Struct struct) || !attributes.isEmpty()) {
      into.add(port(whole, attributes, null));
      return;
    }
    List<Declaration.Field> fields = requireNonNull(declared.get(struct.name())).fields;
    for (int i = 0; i < fields.size(); i++) {
      WgslType.Member member = struct.members().get(i);
      var part = new Parameter(member.name(), member.type(), member.doc(), member.position());
      into.add(port(part, fields.get(i).attributes(), whole));
      if (into.size() > MAX_COMPONENTS) {
        throw source.error(whole.position(), "no device passes this many values to an entry");
      }
    }
  }

  private Port port(Parameter value, List<Attribute> attributes, @Nullable Parameter owner) {
    Integer location = number(attributes, "location");
    Attribute builtin = Attribute.find(attributes, "builtin");
    Attribute interpolate = Attribute.find(attributes, "interpolate");
    WgslType type = value.type();
    if ((location == null) == (builtin == null)) {
      throw source.error(
          value.position(), value.name() + " needs either a @location or a @builtin");
    }
    if (builtin != null && !Words.BUILT_IN_VALUES.contains(builtin.word(0))) {
      throw source.error(builtin.start(), "WGSL has no built-in value " + builtin.word(0));
    }
    WgslType.Scalar scalar = type.scalar();
    if (location != null
        && (scalar == null
            || scalar == WgslType.Scalar.BOOL
            || scalar.size() > 4
            || type instanceof WgslType.Matrix
            || type instanceof WgslType.Atomic)) {
      throw source.error(value.position(), "a @location holds a number or a vector, not " + type);
    }
    String interpolation = interpolate == null ? null : interpolate.word(0);
    String sampling = interpolate == null ? null : interpolate.word(1);
    if (interpolate != null
        && !(interpolation + " " + sampling)
            .matches(
                "(perspective|linear) (null|center|centroid|sample)|flat (null|first|either)")) {
      throw source.error(interpolate.start(), "WGSL has no such interpolation");
    }
    return new Port(
        value.name(),
        type,
        location,
        builtin == null ? null : builtin.word(0),
        interpolation,
        sampling,
        owner,
        value.doc(),
        value.position());
  }

  private void checkLocations(List<Port> inputs, Stage stage) {
    Set<Integer> taken = new HashSet<>();
    for (Port port : inputs) {
      if (port.location() != null && (stage == Stage.COMPUTE || !taken.add(port.location()))) {
        throw source.error(
            port.position(),
            stage == Stage.COMPUTE
                ? "a compute entry takes only built-ins"
                : "another input has @location(" + port.location() + "); change one");
      }
    }
  }

  /** Bindings may share their numbers, but only if no entry reaches two of them. */
  void checkSlots(Entry entry, WgslFile.Reached reached) {
    Map<List<Integer>, Binding> taken = new HashMap<>();
    for (Binding binding : bindings) {
      Binding other =
          reached.names().contains(binding.name())
              ? taken.putIfAbsent(List.of(binding.group(), binding.binding()), binding)
              : null;
      if (other != null) {
        throw source.error(
            binding.position(),
            entry.name()
                + " uses "
                + other.name()
                + " and "
                + binding.name()
                + ", which have the same @group and @binding; change one");
      }
    }
  }
}
