package dev.shadegrown.runtime.binding;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shadegrown.Stage;
import dev.shadegrown.internal.Proof;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.internal.WrittenWgsl;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.reflect.GroupLayout;
import dev.shadegrown.reflect.PipelineConstant;
import dev.shadegrown.reflect.Reflection;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.reflect.ScalarType;
import dev.shadegrown.reflect.TypeLayout;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.device.HandleCache;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.device.Modules;
import dev.shadegrown.runtime.shader.CompiledShader;
import dev.shadegrown.runtime.shader.ReportSite;
import dev.shadegrown.runtime.shader.StaticTable;
import dev.shadegrown.runtime.transfer.Transfers;
import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One shader on one device: its modules, its layouts, and where its generated parameters lie. */
public final class Program {
  /** WebGPU's bits of the vertex and the fragment stage. */
  private static final int DRAW_STAGES = 1 | 2;

  public final Transfers transfers;
  public final LogicalDevice device;
  public final CompiledShader code;
  public final String name;

  /** By group number, with empty groups in the gaps. */
  public final BindGroupLayout[] groups;

  /** The members of the parameters, the user's and the generated ones. */
  public final List<TypeLayout.Member> params;

  /** Those of the user's members, which come first. */
  final List<Codec<Object>> paramCodecs = new ArrayList<>();

  public final int paramsSize;

  /** WebGPU's bits of the stages that get the parameters as push constants. */
  public final int pushStages;

  final ArrayParams arrays;
  final StaticTable[] tables;
  public final boolean prints;

  /** Whether its code may ask the device for the length of an array. */
  final boolean measuresArrays;

  /** Null if its draws can neither fail nor print. */
  public final @Nullable DrawChecks drawChecks;

  /** Whether it is the variant that keeps the origins of objects, and has the bindings for that. */
  public final boolean keepsOrigins;

  /** Stands for it in the keys of caches, which would otherwise keep its classes loaded. */
  public final long id;

  final Programs programs;
  private final Map<Role, TypeLayout.Member> generated = new EnumMap<>(Role.class);
  private @Nullable Program withOrigins;

  Program(Programs programs, CompiledShader code, boolean keepsOrigins) {
    this.programs = programs;
    this.keepsOrigins = keepsOrigins;
    transfers = programs.transfers;
    device = transfers.device;
    id = device.tick();
    this.code = code;
    Reflection reflection = code.reflection;
    name = reflection.name();
    checkDevice(reflection);
    groups = groupTypes(reflection.bindGroups());
    BindEntry block = reflection.binding(Role.PARAMS).orElse(null);
    params =
        block == null ? List.of() : ((TypeLayout.Struct) requireNonNull(block.layout())).members();
    paramsSize = block == null ? 0 : requireNonNull(block.minBindingSize());
    pushStages = block != null && canPush() ? LayoutEntry.visibility(block) & DRAW_STAGES : 0;
    for (TypeLayout.Member member : params) {
      if (member.role() != null) {
        generated.put(member.role(), member);
      } else {
        paramCodecs.add(codec(member));
      }
    }
    arrays = new ArrayParams(params, reflection.overrides(), groups);
    tables = new StaticTable[code.tables.size()];
    for (int i = 0; i < tables.length; i++) {
      tables[i] = new StaticTable(code, code.tables.get(i));
    }
    boolean printing = false;
    for (ReportSite site : code.sites) {
      printing |= site.prints();
    }
    prints = printing;
    measuresArrays = code.wgsl.contains("arrayLength");
    drawChecks =
        code.plan.drawChecks().isEmpty()
            ? null
            : new DrawChecks(this, programs.checks && !keepsOrigins);

    // So that the call which binds the shader throws if the device refuses its layout.
    var _ = layout();
  }

  /** The same shader as {@code gpu.run} needs it where objects change slots or are null. */
  public Program withOrigins() {
    if (withOrigins == null) {
      withOrigins = new Program(programs, code, true);
    }
    return withOrigins;
  }

  /** The native pipeline layout of its dispatches, which is good until the batch ends. */
  public long layout() {
    return layout(0, 0);
  }

  /** The same for its draws, with the group of their checks unless that is 0. */
  public long drawLayout(long checksGroup) {
    return layout(checksGroup, pushStages);
  }

  private long layout(long lastGroup, int pushedTo) {
    Object key = List.of(id, lastGroup != 0, pushedTo);
    HandleCache.Entry cached = device.caches.layouts.find(key);
    if (cached == null) {
      long[] layouts = new long[groups.length + (lastGroup == 0 ? 0 : 1)];
      for (int i = 0; i < layouts.length; i++) {
        layouts[i] = i < groups.length ? groups[i].handle() : lastGroup;
      }
      long handle = Modules.pipelineLayout(device.wgpu, name, layouts, pushedTo, paramsSize);
      cached = device.caches.layouts.add(key, handle, Wgpu.PIPELINE_LAYOUT_RELEASE);
    }
    return cached.use();
  }

  /** Whether its draws push the parameters, and so need no buffer for them. */
  public boolean pushesParams() {
    return pushStages != 0;
  }

  /** The generated member of the parameters with this role. */
  public TypeLayout.@Nullable Member generated(Role role) {
    return generated.get(role);
  }

  public EntryPoint entry(int index) {
    return code.reflection.entries().get(index);
  }

  /**
   * The module with these values of the overrides. They are compiled in as constants, because the
   * pass with which naga applies overrides corrupts some valid modules, and then aborts.
   *
   * @param checks the bits of the checks that it makes
   * @param variant the flags of what replaces the plain code: a schedule, constants or checked
   *     draws
   * @param numbers for the placeholders of those
   */
  public long module(
      List<Double> constants, int checks, Set<VariantFlag> variant, Map<Integer, Integer> numbers) {
    return module(constants, checks, variant, numbers, null);
  }

  /**
   * The same for draws.
   *
   * @param dualSource an entry that has two blend sources, of which a module can hold only one
   */
  public long drawModule(
      List<Double> constants, int checks, Set<VariantFlag> variant, @Nullable String dualSource) {
    Set<VariantFlag> flags = new HashSet<>(variant);
    if (pushesParams()) {
      flags.add(VariantFlag.PUSHED_PARAMS);
    }
    return module(constants, checks, flags, Map.of(), dualSource);
  }

  private long module(
      List<Double> constants,
      int checks,
      Set<VariantFlag> variant,
      Map<Integer, Integer> numbers,
      @Nullable String dualSource) {
    List<Object> key =
        List.of(id, constants, checks, variant, numbers, requireNonNullElse(dualSource, ""));
    HandleCache.Entry module = device.caches.modules.find(key);
    if (module == null) {
      Set<VariantFlag> flags = new HashSet<>(device.arithmetic);
      flags.addAll(variant);
      if (keepsOrigins) {
        flags.add(VariantFlag.ORIGINS);
      }
      if ((checks & Proof.SHARED_SLOTS_BIT) != 0) {
        flags.add(VariantFlag.SHARED_SLOTS);
      }
      StringBuilder wgsl = new StringBuilder(code.plan.link(code.wgsl, flags, numbers, dualSource));
      List<PipelineConstant> overrides = code.reflection.overrides();
      for (int i = 0; i < overrides.size(); i++) {
        PipelineConstant override = overrides.get(i);

        String value =
            literal(
                override.type(),
                override.role() == Role.CHECKS
                    ? (double) Integer.toUnsignedLong(checks)
                    : constants.get(i));
        wgsl.append("\nconst ").append(override.name()).append(" = ").append(value).append(';');
      }
      // A shader with a compute entry has that constant among its overrides.
      if (flags.contains(VariantFlag.CHECKED_DRAWS) && generated(Role.DISPATCH) == null) {
        wgsl.append("\nconst ").append(code.plan.drawChecks()).append(" = " + checks + "u;");
      }
      if (code.wgsl.contains(WrittenWgsl.WORKGROUP_MEMORY)) {
        long limit = device.limit(Limit.MAX_COMPUTE_WORKGROUP_STORAGE_SIZE);
        wgsl.append("\nconst " + WrittenWgsl.WORKGROUP_MEMORY + " = ").append(limit).append(';');
      }
      long handle = Modules.compile(device.wgpu, name, wgsl.toString());
      module = device.caches.modules.add(key, handle, Wgpu.SHADER_MODULE_RELEASE);
    }
    return module.use();
  }

  private static String literal(TypeLayout layout, double value) {
    ScalarType type = layout instanceof TypeLayout.Scalar scalar ? scalar.type() : ScalarType.I32;
    return switch (type) {
      case BOOL -> String.valueOf(value != 0);
      case F32, F16 -> type + "(" + value + ")";
      case U32 -> (long) value + "u";
      case F64 -> {
        long bits = Double.doubleToRawLongBits(value);
        yield "vec2i(" + (int) bits + ", " + (bits >> 32) + ")";
      }
      default -> "i32(" + (long) value + ")";
    };
  }

  private boolean canPush() {
    return code.plan.hasVariant(VariantFlag.PUSHED_PARAMS)
        && device.features.contains(Feature.PUSH_CONSTANTS)
        && paramsSize <= device.traits.pushConstantBytes();
  }

  private void checkDevice(Reflection reflection) {
    for (Feature feature : Feature.values()) {
      if (!reflection.requiredFeatures().isEmpty()
          && reflection.requiredFeatures().contains(feature.toString())) {
        device.require(feature, name);
      }
    }
    List<Reflection.Limit> limits = new ArrayList<>(reflection.requiredLimits());
    if (keepsOrigins) {
      limits.add(
          new Reflection.Limit("maxStorageBuffersPerShaderStage", storageBuffers(Stage.COMPUTE)));
    }
    for (Reflection.Limit limit : limits) {
      Long offered = device.wgpu.limits.get(limit.name());
      if (offered != null && offered < limit.value()) {
        throw new UnsupportedOperationException(
            name
                + " needs "
                + limit.name()
                + " "
                + limit.value()
                + ", but this Gpu has "
                + offered);
      }
    }
  }

  int storageBuffers(Stage stage) {
    return (int)
        code.reflection.bindGroups().stream()
            .flatMap(group -> group.entries().stream())
            .filter(entry -> entry.access() != null && entry.layoutStages().contains(stage))
            .count();
  }

  private BindGroupLayout[] groupTypes(List<GroupLayout> layouts) {
    BindGroupLayout[] types =
        new BindGroupLayout[layouts.isEmpty() ? 0 : layouts.getLast().group() + 1];
    for (GroupLayout group : layouts) {
      String owner = group.javaName() == null ? name : name + '.' + group.javaName();
      List<BindEntry> entries = new ArrayList<>();
      for (BindEntry entry : group.entries()) {
        if (keepsOrigins || entry.role() != Role.ORIGINS) {
          entries.add(entry);
        }
      }
      types[group.group()] = new BindGroupLayout(transfers, owner, entries, code.codecs);
    }
    for (int i = 0; i < types.length; i++) {
      if (types[i] == null) {
        types[i] = new BindGroupLayout(transfers, name, List.of(), Map.of());
      }
    }
    return types;
  }

  @SuppressWarnings("unchecked") // The binder's setter has the member's type.
  private Codec<Object> codec(TypeLayout.Member member) {
    return (Codec<Object>) code.codec(".".concat(requireNonNull(member.javaName())));
  }
}
