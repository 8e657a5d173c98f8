package dev.shadegrown.processor.layout;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Access;
import dev.shadegrown.Stage;
import dev.shadegrown.internal.ScratchBuffer;
import dev.shadegrown.processor.analyse.ArrayAddressing;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.ir.Hints;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.BindEntry.BufferAccess;
import dev.shadegrown.reflect.BindEntry.GlslSpelling;
import dev.shadegrown.reflect.BindEntry.ResourceKind;
import dev.shadegrown.reflect.BindEntry.SamplerType;
import dev.shadegrown.reflect.BindEntry.StorageAccess;
import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.reflect.Glsl;
import dev.shadegrown.reflect.Packing;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.reflect.TypeLayout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the slot of every binding. */
final class BindingSlots {
  /** WebGPU's default alignment of buffer offsets, which every device's divides. */
  private static final int OFFSET_ALIGNMENT = 256;

  private final TypeLayouts typeLayouts = new TypeLayouts();
  private final OutwardNames names;
  private final Needs needs;
  private final Generated generated;
  private final @Nullable Params params;
  private final Numbering numbering;
  private final GlslPoints points;
  private final List<BindingSlot> slots = new ArrayList<>();

  BindingSlots(
      ShaderDecl decl,
      Generated generated,
      @Nullable Params params,
      OutwardNames names,
      Needs needs,
      Layouts layouts,
      Diagnostics diagnostics) {
    this.names = names;
    this.needs = needs;
    this.generated = generated;
    this.params = params;
    List<ShaderDecl.Binding> added = new ArrayList<>();
    if (params != null) {
      added.add(generated(params.variable(), true));
    }
    Variable faults = generated.faults();
    Variable draw = generated.draw();
    if (faults != null && draw == null) {
      added.add(generated(faults, false));
    }
    Variable scratch = generated.scratch();
    if (scratch != null) {
      added.add(generated(scratch, false));
    }
    List<Variable> always = Lists.map(added, ShaderDecl.Binding::variable);
    List<Variable> optional = generated.objects().bindings();
    optional.forEach(variable -> added.add(generated(variable, false)));
    List<Variable> lastGroup = draw == null ? List.of() : List.of(requireNonNull(faults), draw);
    lastGroup.forEach(variable -> added.add(generated(variable, variable.equals(draw))));
    Map<Variable, ArrayAddressing.Nested> nested = generated.arrays().nested();
    Map<Variable, ShaderDecl.Group> groups = new HashMap<>();
    for (ShaderDecl.Component component : decl.components()) {
      if (component instanceof ShaderDecl.Group group) {
        group.bindings().forEach(binding -> groups.put(binding.variable(), group));
      }
    }
    for (ShaderDecl.Binding binding : decl.bindings()) {
      ArrayAddressing.Nested array = nested.get(binding.variable());
      if (array != null) {
        added.add(tableOf(binding, array.starts()));
      }
    }
    List<ShaderDecl.Binding> all =
        Lists.concat(
            Lists.filter(
                decl.bindings(), binding -> binding.variable().kind() == Variable.Kind.BINDING),
            added);
    numbering = new Numbering(decl.components(), nested, always, optional, diagnostics);
    numbering.addGroup(lastGroup);
    points = new GlslPoints(all, names, needs);
    BindingChecks checks = new BindingChecks(needs, diagnostics);
    for (ShaderDecl.Binding binding : all) {
      ArrayAddressing.Nested array = nested.get(binding.variable());
      Variable variable = array == null ? binding.variable() : array.elements();
      Packing packing = binding.options().packing();
      Layout layout =
          variable.type().opaque() ? null : layouts.of(variable.type(), packing, variable.span());
      checks.check(binding, layout);
      slots.add(
          new BindingSlot(
              variable,
              entry(binding, layout),
              layout,
              added.contains(binding) ? null : binding,
              groups.get(generated.arrays().ownerOf(binding.variable()))));
    }
    slots.sort(
        Comparator.comparingInt((BindingSlot slot) -> slot.entry().group())
            .thenComparingInt(slot -> slot.entry().binding()));
  }

  private static ShaderDecl.Binding generated(Variable variable, boolean uniform) {
    Access access = uniform ? Access.INFERRED : Access.READ_WRITE;
    return new ShaderDecl.Binding(
        variable.name(),
        variable,
        !uniform,
        ShaderDecl.Options.of(
            uniform, uniform ? Packing.UNIFORM : Packing.STORAGE, access, null, Hints.NONE));
  }

  /**
   * The runtime keeps a table in the buffer of its elements, and a buffer cannot be read-only and
   * writable at once. A shared group has one layout for all hosts.
   */
  private ShaderDecl.Binding tableOf(ShaderDecl.Binding array, Variable table) {
    ShaderDecl.Options own = array.options();
    boolean together = needs.variant() == Variant.RUNTIME || own.visibility() != null;
    Access access = together ? needs.access(array.variable(), own) : Access.READ;
    return new ShaderDecl.Binding(
        table.name(),
        table,
        access != Access.READ,
        ShaderDecl.Options.of(false, Packing.STORAGE, access, own.visibility(), Hints.NONE));
  }

  List<BindingSlot> all() {
    return List.copyOf(slots);
  }

  List<Glsl.CombinedSampler> combinedSamplers() {
    return points.samplers();
  }

  private BindEntry entry(ShaderDecl.Binding binding, @Nullable Layout layout) {
    Variable variable = binding.variable();
    ShaderDecl.Options options = binding.options();
    Type type = variable.type();
    ResourceKind kind = kind(type, options);
    boolean storage = kind == ResourceKind.STORAGE_BUFFER;
    Type.Texture texture = type instanceof Type.Texture sampled ? sampled : null;
    Type.StorageTexture image = type instanceof Type.StorageTexture stored ? stored : null;
    Set<Stage> visibility = options.visibility();
    boolean host = options.hostOwned() || visibility != null;
    Glsl.Binding glsl = points.of(variable);
    String structName =
        glsl != null && (options.uniform() || type instanceof Type.Struct)
            ? glsl.blockName()
            : null;
    Role role =
        params != null && variable.equals(params.variable())
            ? Role.PARAMS
            : generated.role(variable);
    Numbering.Position position = numbering.of(variable);
    Access access = needs.access(variable, options);
    ArrayAddressing.Nested array = generated.arrays().nested().get(variable);
    return new BindEntry(
        position.group(),
        position.binding(),
        names.of(variable),
        storage ? BindEntry.Space.STORAGE : BindEntry.Space.UNIFORM,
        storage ? (access == Access.READ ? BufferAccess.READ : BufferAccess.READ_WRITE) : null,
        kind,
        host ? BindEntry.Owner.HOST : BindEntry.Owner.MODULE,
        host && options.uniform()
            ? (options.loose() ? GlslSpelling.LOOSE : GlslSpelling.STD140_BLOCK)
            : null,
        structName,
        texture != null
            ? dimension(texture.dimension())
            : image != null ? dimension(image.dimension()) : null,
        texture == null || texture.depth() ? null : TypeLayouts.scalarType(texture.element()),
        texture == null ? null : needs.sampleType(variable, texture, options),
        image == null ? null : image.format().spelling(),
        image == null ? null : storageAccess(access),
        texture != null && texture.depth(),
        type == Type.Handle.COMPARISON_SAMPLER,
        stages(needs.stages(variable)),
        role == null ? binding.name() : null,
        role,
        visibility == null ? null : stages(visibility),
        samplerType(type),
        binding.fallback(),
        options.dynamic(),
        options.dynamic() && layout != null
            ? (int) Layout.roundUp(layout.minBindingSize(), OFFSET_ALIGNMENT)
            : null,
        layout == null
            ? null
            : role == Role.SCRATCH ? Integer.BYTES * ScratchBuffer.LOCKS : layout.minBindingSize(),
        layout == null ? null : typeLayout(layout, role, structName),
        array == null
            ? null
            : new BindEntry.Rows(numbering.of(array.starts()).binding(), array.depth()),
        glsl);
  }

  private TypeLayout typeLayout(Layout layout, @Nullable Role role, @Nullable String structName) {
    if (role == Role.PARAMS) {
      return typeLayouts.params(requireNonNull(params), generated, names);
    }
    return structName == null ? typeLayouts.of(layout) : typeLayouts.block(structName, layout);
  }

  private static ResourceKind kind(Type type, ShaderDecl.Options options) {
    if (type instanceof Type.Texture) {
      return ResourceKind.TEXTURE;
    }
    if (type instanceof Type.StorageTexture) {
      return ResourceKind.STORAGE_TEXTURE;
    }
    if (type instanceof Type.Handle) {
      return type == Type.Handle.EXTERNAL_TEXTURE
          ? ResourceKind.EXTERNAL_TEXTURE
          : ResourceKind.SAMPLER;
    }
    return options.uniform() ? ResourceKind.UNIFORM_BUFFER : ResourceKind.STORAGE_BUFFER;
  }

  private static TextureDim dimension(Type.Dimension dimension) {
    return dimension == Type.Dimension.D2_MULTISAMPLED
        ? TextureDim.D2_MS
        : TextureDim.valueOf(dimension.name());
  }

  private static StorageAccess storageAccess(Access access) {
    return switch (access) {
      case READ -> StorageAccess.READ_ONLY;
      case READ_WRITE -> StorageAccess.READ_WRITE;
      case WRITE, INFERRED -> StorageAccess.WRITE_ONLY;
    };
  }

  private static @Nullable SamplerType samplerType(Type type) {
    if (!(type instanceof Type.Handle handle)) {
      return null;
    }
    return switch (handle) {
      case SAMPLER -> SamplerType.FILTERING;
      case NON_FILTERING_SAMPLER -> SamplerType.NON_FILTERING;
      case COMPARISON_SAMPLER -> SamplerType.COMPARISON;
      case EXTERNAL_TEXTURE -> null;
    };
  }

  private static List<Stage> stages(Set<Stage> stages) {
    return Lists.filter(List.of(Stage.values()), stages::contains);
  }
}
