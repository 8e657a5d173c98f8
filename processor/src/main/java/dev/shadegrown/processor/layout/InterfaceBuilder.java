package dev.shadegrown.processor.layout;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Stage;
import dev.shadegrown.TextureFormat;
import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.analyse.ArrayAddressing;
import dev.shadegrown.processor.analyse.ObjectSlots;
import dev.shadegrown.processor.analyse.Usage;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.ir.Accumulation;
import dev.shadegrown.processor.ir.Checking;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Library;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.reflect.Glsl;
import dev.shadegrown.reflect.Packing;
import dev.shadegrown.reflect.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds and checks the interface of a shader. */
public final class InterfaceBuilder {
  private final Program program;
  private final ShaderDecl decl;
  private final Usage usage;
  private final Variant variant;
  private final boolean checksDraws;
  private final Diagnostics diagnostics;
  private final Layouts layouts;

  private InterfaceBuilder(
      Program program, Usage usage, Variant variant, boolean checksDraws, Diagnostics diagnostics) {
    this.checksDraws = checksDraws;
    this.program = program;
    this.usage = usage;
    this.variant = variant;
    this.diagnostics = diagnostics;
    decl = program.decl();
    layouts = new Layouts(diagnostics);
  }

  /**
   * Builds one variant's interface; null if it reported an error. Only the public variant is held
   * to the default limits, since the runtime asks for its adapter's own.
   *
   * @param program as translated, before any lowering
   * @param workgroups says how each compute entry is dispatched
   */
  public static @Nullable ShaderInterface build(
      Program program,
      Usage usage,
      Variant variant,
      java.util.function.Function<ShaderDecl.Entry, Workgroups> workgroups,
      Diagnostics diagnostics) {
    int errors = diagnostics.errorCount();
    ShaderInterface shader =
        new InterfaceBuilder(program, usage, variant, false, diagnostics).build(workgroups, errors);
    return diagnostics.errorCount() > errors ? null : shader;
  }

  /** The runtime's interface with one more group, through which draws report. */
  public static ShaderInterface forCheckedDraws(
      Program program, Usage usage, ShaderInterface plain, Diagnostics diagnostics) {
    return new InterfaceBuilder(program, usage, Variant.RUNTIME, true, diagnostics)
        .build(entry -> requireNonNull(plain.entry(entry).workgroups()), diagnostics.errorCount());
  }

  /** Checks a shared group by itself, and returns its slots, which are in group 0. */
  public static List<BindingSlot> group(ShaderDecl.Group group, Diagnostics diagnostics) {
    ShaderDecl decl =
        new ShaderDecl(
            group.java(),
            List.of(group),
            List.of(),
            true,
            group.hostClasses(),
            "",
            group.span(),
            List.of());
    Program program =
        new Program(decl, List.of(), List.of(), Map.of(), Library.EMPTY, Checking.NONE);
    ShaderInterface shader =
        build(program, Usage.of(program), Variant.PUBLIC, Workgroups::declared, diagnostics);
    return shader == null ? List.of() : shader.slots();
  }

  private ShaderInterface build(
      java.util.function.Function<ShaderDecl.Entry, Workgroups> workgroups, int errors) {
    Generated generated = generate();
    Params params = params(generated);
    List<Variable> globals =
        Lists.filter(
            Lists.map(decl.bindings(), ShaderDecl.Binding::variable),
            variable -> variable.kind() != Variable.Kind.PARAM);
    List<Variable> added =
        present(
            params == null ? null : params.variable(),
            generated.faults(),
            generated.scratch(),
            generated.checks(),
            generated.draw());
    generated.arrays().nested().values().forEach(array -> added.add(array.starts()));
    added.addAll(generated.arrays().overrides());
    added.addAll(generated.objects().bindings());
    OutwardNames names = new OutwardNames(globals, decl.entries(), added);
    Map<Variable, String> overrides = new LinkedHashMap<>();
    for (Variable variable : Lists.concat(globals, added)) {
      if (variable.kind() == Variable.Kind.OVERRIDE) {
        overrides.put(variable, names.of(variable));
      }
    }

    Needs needs = new Needs(program.entries(), usage, generated, params, variant);
    BindingSlots made =
        new BindingSlots(decl, generated, params, names, needs, layouts, diagnostics);
    List<BindingSlot> slots = made.all();
    EntryInterfaces ports = new EntryInterfaces(decl.entries(), names, layouts, diagnostics);
    List<EntryInterface> entries = new ArrayList<>();
    for (Program.Entry entry : program.entries()) {
      entries.add(
          ports.of(
              entry.decl(),
              entry.decl().stage() == Stage.COMPUTE ? workgroups.apply(entry.decl()) : null,
              Lists.filter(slots, slot -> needs.reaches(entry, slot.declared()))));
    }
    // Only some runs bind those for origins, and those runs test the limit themselves.
    Limits limits =
        new Limits(decl, Lists.filter(slots, slot -> slot.entry().role() != Role.ORIGINS), entries);
    if (variant == Variant.PUBLIC && !decl.raisedLimits() && diagnostics.errorCount() == errors) {
      // Storage that the source does not show is only listed among the required limits.
      List<BindingSlot> declared =
          Lists.filter(slots, slot -> slot.decl() != null || slot.entry().role() == Role.PARAMS);
      (declared.size() == slots.size() ? limits : new Limits(decl, declared, entries))
          .refuse(diagnostics);
    }
    return new ShaderInterface(
        decl,
        variant,
        slots,
        params,
        generated,
        Collections.unmodifiableMap(overrides),
        List.copyOf(entries),
        features(slots, entries),
        limits.required(),
        made.combinedSamplers(),
        new Glsl.Target(
            names.glsl("flipY"), names.glsl("targetHeight"), names.glsl("zeroToOneDepth")),
        names.sharedNames(),
        names.glslNames());
  }

  private Generated generate() {
    int axes = 0;
    for (ShaderDecl.Entry entry : decl.entries()) {
      axes = Math.max(axes, Math.min(3, entry.indexDimensions()));
    }
    Type index = axes > 1 ? new Type.Vector(Scalar.INT, axes) : Scalar.INT;
    Map<Variable, Variable> lengths = new LinkedHashMap<>();
    for (ShaderDecl.Binding binding : decl.bindings()) {
      Variable variable = binding.variable();
      boolean storage =
          variable.kind() == Variable.Kind.BINDING
              && !variable.type().opaque()
              && !binding.options().uniform();
      Layout layout =
          storage
              ? layouts.of(variable.type().flattened(), Packing.STORAGE, variable.span())
              : null;
      if (layout != null
          && layout.tail() != null
          && (variant == Variant.RUNTIME
              || (layout.hidesLength()
                  && variable.type().openDepth() < 2
                  && usage.all().readsLength(variable)))) {
        lengths.put(
            variable, new Variable(variable.name() + "_length", Scalar.INT, Variable.Kind.PARAM));
      }
    }
    boolean checked =
        variant == Variant.RUNTIME
            && Lists.any(decl.entries(), entry -> entry.stage() == Stage.COMPUTE);
    Type log = new Type.Array(new Type.Atomic(Scalar.UINT), Type.Array.RUNTIME);
    Type words = new Type.Array(new Type.Atomic(Scalar.INT), Type.Array.RUNTIME);
    List<Expr.Apply> calls = usage.all().builtins();
    ArrayAddressing arrays = new ArrayAddressing(decl, usage.all(), variant == Variant.RUNTIME);
    if (arrays.nested().size() > ArrayAddressing.MAX_NESTED) {
      diagnostics.error(
          InterfaceTag.LIMIT,
          decl.span(),
          "a shader can have at most "
              + ArrayAddressing.MAX_NESTED
              + " arrays of arrays; split it, or join some of them");
    }
    return new Generated(
        axes == 0 ? null : new Variable("count", index, Variable.Kind.PARAM),
        axes == 0 ? null : new Variable("origin", index, Variable.Kind.PARAM),
        checked ? new Variable("dispatch", Scalar.UINT, Variable.Kind.PARAM) : null,
        checked && axes > 0 ? new Variable("many", Scalar.INT, Variable.Kind.PARAM) : null,
        Collections.unmodifiableMap(lengths),
        arrays,
        checked ? ObjectSlots.of(decl, usage.all(), arrays) : ObjectSlots.NONE,
        checked || checksDraws ? new Variable("faults", log, Variable.Kind.BINDING) : null,
        checked || checksDraws ? new Variable("checks", Scalar.UINT, Variable.Kind.OVERRIDE) : null,
        checksDraws
            ? new Variable("draw", new Type.Vector(Scalar.UINT, 4), Variable.Kind.BINDING)
            : null,
        checked && axes > 0 && Lists.any(calls, InterfaceBuilder::isDeferrable)
            ? new Variable("workgroups", new Type.Vector(Scalar.UINT, 3), Variable.Kind.PARAM)
            : null,
        checked && !program.library().definitions().isEmpty()
            ? new Variable("zero", Scalar.UINT, Variable.Kind.PARAM)
            : null,
        Accumulation.firstLocked(calls) != null
            ? new Variable("scratch", words, Variable.Kind.BINDING)
            : null);
  }

  private static boolean isDeferrable(Expr.Apply call) {
    Accumulation accumulation = Accumulation.of(call);
    return accumulation != null && accumulation.deferrable();
  }

  private @Nullable Params params(Generated generated) {
    List<Variable> variables = new ArrayList<>();
    List<Type.Member> members = new ArrayList<>();
    for (ShaderDecl.Binding binding : decl.bindings()) {
      Variable variable = binding.variable();
      if (variable.kind() == Variable.Kind.PARAM) {
        variables.add(variable);
        members.add(
            new Type.Member(
                variable.name(),
                variable.type(),
                binding.options().pins(),
                variable.doc(),
                variable.span()));
      }
    }
    List<Variable> added =
        present(
            generated.count(),
            generated.origin(),
            generated.dispatch(),
            generated.many(),
            generated.workgroups(),
            generated.zero());
    added.addAll(generated.lengths().values());
    added.addAll(generated.arrays().params());
    added.forEach(variable -> members.add(new Type.Member(variable.name(), variable.type())));
    variables.addAll(added);
    if (members.isEmpty()) {
      return null;
    }
    Type struct = new Type.Struct("Params", members);
    return new Params(
        new Variable("params", struct, Variable.Kind.BINDING),
        List.copyOf(variables),
        layouts.of(struct, Packing.UNIFORM, decl.span()));
  }

  private static List<Variable> present(@Nullable Variable... variables) {
    List<Variable> present = new ArrayList<>();
    for (Variable variable : variables) {
      if (variable != null) {
        present.add(variable);
      }
    }
    return present;
  }

  private List<String> features(List<BindingSlot> slots, List<EntryInterface> entries) {
    List<String> features = new ArrayList<>();
    if (Lists.any(
        slots,
        slot ->
            slot.variable().type() instanceof Type.StorageTexture texture
                && texture.format() == TextureFormat.BGRA8_UNORM)) {
      features.add("bgra8unorm-storage");
    }
    Set<Type> seen = new HashSet<>();
    if (usage.all().half() || Lists.any(slots, slot -> holdsHalf(slot.variable().type(), seen))) {
      features.add("shader-f16");
    }
    if (usage.all().has(Trait.SUBGROUP)
        || Lists.any(
            entries,
            entry ->
                entry.has(SystemValue.SUBGROUP_SIZE) || entry.has(SystemValue.SUBGROUP_INDEX))) {
      features.add("subgroups");
    }
    if (Lists.any(entries, entry -> entry.has(SystemValue.PRIMITIVE_INDEX))) {
      features.add("primitive-index");
    }
    if (Lists.any(entries, entry -> entry.has(SystemValue.BLEND_SOURCE))) {
      features.add("dual-source-blending");
    }
    for (Function function : usage.all().functions()) {
      if (function.raw() != null) {
        features.addAll(Lists.filter(function.raw().features(), name -> !features.contains(name)));
      }
    }
    return List.copyOf(features);
  }

  private static boolean holdsHalf(Type type, Set<Type> seen) {
    if (type instanceof Type.Struct struct) {
      return seen.add(type)
          && Lists.any(struct.members(), member -> holdsHalf(member.type(), seen));
    }
    return type instanceof Type.Array array
        ? holdsHalf(array.element(), seen)
        : type.scalar() == Scalar.HALF;
  }
}
