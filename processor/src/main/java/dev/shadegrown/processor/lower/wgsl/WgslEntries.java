package dev.shadegrown.processor.lower.wgsl;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Interpolation;
import dev.shadegrown.Sampling;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.SystemInputs;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Helpers;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.EntryInterface;
import dev.shadegrown.processor.layout.Port;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.lower.target.EntryValues;
import dev.shadegrown.processor.lower.target.WorkgroupSizes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Gives entries WGSL's parameters and results. The user's own parameter or struct carries the
 * attributes wherever it can; otherwise each port is a parameter, or a member of a new struct.
 */
final class WgslEntries {
  private final ShaderInterface shader;
  private final Map<Signature, String> names = new LinkedHashMap<>();
  private final WgslModule.Attributes attributes =
      new WgslModule.Attributes(new HashMap<>(), new HashMap<>(), new HashMap<>(), new HashMap<>());

  WgslEntries(ShaderInterface shader) {
    this.shader = shader;
  }

  /** The name of each entry that {@link #lower} made. */
  Map<Signature, String> names() {
    return names;
  }

  WgslModule.Attributes attributes() {
    return attributes;
  }

  Program lower(Program program) {
    Map<Signature, Function> functions = program.index();
    for (Program.Entry entry : program.entries()) {
      Function function = requireNonNull(functions.remove(entry.signature()));
      Function lowered = entry(function, shader.entry(entry.decl()));
      functions.put(lowered.signature(), lowered);
    }
    return program.withFunctions(List.copyOf(functions.values()));
  }

  private Function entry(Function function, EntryInterface entry) {
    Signature java = function.signature();
    List<Variable> parameters = new ArrayList<>();
    List<Stmt> body = inputs(function, entry, parameters);
    List<Port> outputs = entry.outputs();
    Type result = java.result();
    String resultAttributes = "";
    if (outputs.size() == 1 && outputs.get(0).path().isEmpty()) {
      result = outputs.get(0).targetType();
      resultAttributes = attributesOf(outputs.get(0));
      body = EntryValues.deliver(body, outputs, values -> Helpers.returning(values.get(0)));
    } else if (!outputs.isEmpty() && !carries(result, outputs)) {
      Type.Struct struct = outputStruct(entry);
      result = struct;
      body =
          EntryValues.deliver(
              body, outputs, values -> Helpers.returning(new Expr.Construct(struct, values)));
    }
    Signature signature =
        new Signature(entry.name(), parameters, result, true, entry.decl().doc(), java.span());
    names.put(signature, entry.name());
    attributes.stages().put(signature, stage(entry));
    attributes.results().put(signature, resultAttributes);
    return new Function(signature, body);
  }

  private List<Stmt> inputs(Function function, EntryInterface entry, List<Variable> parameters) {
    Map<Variable, List<Port>> portsOf = new LinkedHashMap<>();
    entry
        .inputs()
        .forEach(p -> portsOf.computeIfAbsent(p.parameter(), v -> new ArrayList<>()).add(p));
    // A built-in may be declared only once, however many parameters read it.
    Map<String, Expr> sources = new HashMap<>();
    List<Port> indirect = new ArrayList<>();
    portsOf.forEach(
        (parameter, ports) -> {
          if (!Lists.any(ports, port -> sources.containsKey(key(port)))
              && takesDirectly(parameter, ports)) {
            parameters.add(parameter);
            ports.forEach(port -> sources.put(key(port), port.select(parameter.read())));
            return;
          }
          indirect.addAll(ports);
          for (Port port : ports) {
            String name = port.system() == null ? port.name() : nameOf(port.system());
            String preferred =
                name.equals("id") && parameter.name().equals(name) ? "global_id" : name;
            sources.computeIfAbsent(
                key(port),
                key -> parameter(preferred, port.targetType(), attributesOf(port), parameters));
          }
        });
    Set<Variable> read = Rewrites.variables(function.body());
    Map<Variable, Expr> added = new HashMap<>();
    for (SystemValue system : SystemValue.values()) {
      if (read.contains(SystemInputs.of(system))) {
        added.put(
            SystemInputs.of(system),
            sources.computeIfAbsent(
                builtin(system), key -> parameter(nameOf(system), system.type(), key, parameters)));
      }
    }
    return EntryValues.bind(
        new Rewriter(added).foldingMembers().statements(function.body()),
        indirect,
        entry.decl().index(),
        port -> requireNonNull(sources.get(key(port))));
  }

  private Expr parameter(String name, Type type, String attribute, List<Variable> parameters) {
    Variable parameter = Variable.temporary(name, type, Variable.Kind.PARAMETER);
    parameters.add(parameter);
    attributes.parameters().put(parameter, attribute);
    return parameter.read();
  }

  private boolean takesDirectly(Variable parameter, List<Port> ports) {
    Port first = ports.get(0);
    if (first.path().isEmpty() && first.type().equals(first.targetType())) {
      attributes.parameters().put(parameter, attributesOf(first));
      return true;
    }
    return carries(parameter.type(), ports);
  }

  /** Puts the ports' attributes on a struct, unless it differs from them or already has others. */
  private boolean carries(Type type, List<Port> ports) {
    if (!(type instanceof Type.Struct struct)
        || ports.stream().map(WgslEntries::key).distinct().count() != struct.members().size()
        || !Lists.all(ports, p -> p.path().size() == 1 && sameInWgsl(p.type(), p.targetType()))) {
      return false;
    }
    List<String> wanted = attributesOf(ports);
    return attributes.members().computeIfAbsent(struct, s -> wanted).equals(wanted);
  }

  private static boolean sameInWgsl(Type type, Type targetType) {
    return type.equals(targetType)
        || (type instanceof Type.Enumeration && targetType == Type.Scalar.INT);
  }

  private Type.Struct outputStruct(EntryInterface entry) {
    String stem = entry.decl().name();
    Type.Struct struct =
        new Type.Struct(
            stem.substring(0, 1).toUpperCase(Locale.ROOT) + stem.substring(1) + "Output",
            Lists.map(entry.outputs(), port -> new Type.Member(port.name(), port.targetType())));
    attributes.members().put(struct, attributesOf(entry.outputs()));
    return struct;
  }

  private String stage(EntryInterface entry) {
    String stage = "@" + entry.decl().stage();
    if (entry.workgroups() == null) {
      return stage;
    }
    List<String> axes = new ArrayList<>(WorkgroupSizes.of(entry, shader, name -> name));
    while (axes.size() > 1 && axes.get(axes.size() - 1).equals("1")) {
      axes.remove(axes.size() - 1);
    }
    return stage + " @workgroup_size(" + String.join(", ", axes) + ")";
  }

  private static String nameOf(SystemValue system) {
    return switch (system) {
      case INDEX, GLOBAL_ID -> "id";
      case LOCAL_ID -> "local_id";
      case LOCAL_INDEX -> "local_index";
      default -> system.wgsl();
    };
  }

  private static String builtin(SystemValue system) {
    return "@builtin(" + system.wgsl() + ")";
  }

  private static String key(Port port) {
    return port.system() == null ? "@location(" + port.location() + ")" : builtin(port.system());
  }

  /** Those of the members of one struct. */
  private static List<String> attributesOf(List<Port> ports) {
    boolean dual = Lists.any(ports, port -> port.system() == SystemValue.BLEND_SOURCE);
    return Lists.map(
        ports,
        port -> attributesOf(port) + (dual && port.system() == null ? " @blend_src(0)" : ""));
  }

  private static String attributesOf(Port port) {
    if (port.system() == SystemValue.BLEND_SOURCE) {
      return WgslModule.Attributes.BLEND_SOURCE;
    }
    String attributes = key(port) + (port.invariant() ? " @invariant" : "");
    Interpolation interpolation = port.interpolation();
    boolean sampled = port.sampling() != Sampling.DEFAULT;
    if (interpolation == null || (interpolation == Interpolation.PERSPECTIVE && !sampled)) {
      return attributes;
    }
    String how = interpolation.name() + (sampled ? ", " + port.sampling().name() : "");
    return attributes + " @interpolate(" + how.toLowerCase(Locale.ROOT) + ")";
  }
}
