package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Stage;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.reflect.GroupLayout;
import dev.shadegrown.reflect.PipelineConstant;
import dev.shadegrown.reflect.Reflection;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.reflect.ScalarType;
import dev.shadegrown.reflect.TypeLayout;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One shader on one device: its module, its layouts, and where its generated parameters lie. */
final class Program {
  /** The member of the parameters that holds the length of one slot's array. */
  record Length(int offset, int group, int slot) {}

  final Context context;
  final ShaderCode code;
  final String name;

  /** By group number, with empty groups in the gaps. */
  final GroupType[] groups;

  final long layout;

  /** The members of the parameters, the user's and the generated ones. */
  final List<TypeLayout.Member> params;

  /** Those of the user's members, which come first. */
  final List<Codec<Object>> paramCodecs = new ArrayList<>();

  final int paramsSize;
  final Length[] lengths;
  final StaticTable[] tables;
  final boolean prints;

  /** Its render pipelines. */
  final Map<RenderPipelines.Key, Long> renderPipelines = new HashMap<>();

  private final Map<Role, TypeLayout.Member> generated = new EnumMap<>(Role.class);
  private final @Nullable Kernel[] kernels;
  private final Map<List<Object>, Long> modules = new HashMap<>();

  Program(Context context, ShaderCode code) {
    this.context = context;
    this.code = code;
    Reflection reflection = code.reflection;
    name = reflection.name();
    checkDevice(reflection);
    groups = groupTypes(reflection.bindGroups());
    BindEntry block = reflection.binding(Role.PARAMS).orElse(null);
    params =
        block == null ? List.of() : ((TypeLayout.Struct) requireNonNull(block.layout())).members();
    paramsSize = block == null ? 0 : requireNonNull(block.minBindingSize());
    List<Length> measured = new ArrayList<>();
    for (TypeLayout.Member member : params) {
      if (member.role() == Role.LENGTH) {
        measured.add(length(member));
      } else if (member.role() != null) {
        generated.put(member.role(), member);
      } else {
        paramCodecs.add(codec(member));
      }
    }
    lengths = measured.toArray(new Length[0]);
    tables = new StaticTable[code.tables.size()];
    for (int i = 0; i < tables.length; i++) {
      tables[i] = new StaticTable(code, code.tables.get(i));
    }
    boolean printing = false;
    for (ReportSite site : code.sites) {
      printing |= site.prints();
    }
    prints = printing;

    kernels = new Kernel[reflection.entries().size()];
    long[] layouts = new long[groups.length];
    for (int i = 0; i < layouts.length; i++) {
      layouts[i] = groups[i].handle;
    }
    layout = Modules.pipelineLayout(context, name, layouts);
  }

  /** The generated member of the parameters with this role. */
  TypeLayout.@Nullable Member generated(Role role) {
    return generated.get(role);
  }

  EntryPoint entry(int index) {
    return code.reflection.entries().get(index);
  }

  Kernel kernel(int entry) {
    Kernel kernel = kernels[entry];
    if (kernel == null) {
      kernel =
          new Kernel(
              this, entry(entry), code.plan.proofs().get(entry), code.plan.slicings().get(entry));
      kernels[entry] = kernel;
    }
    return kernel;
  }

  /**
   * The module with these values of the overrides. They are compiled in as constants, because the
   * pass with which naga applies overrides corrupts some valid modules, and then aborts.
   *
   * @param checks the bits of the checks that it makes
   */
  long module(List<Double> constants, int checks) {
    List<Object> key = List.of(constants, checks);
    Long module = modules.get(key);
    if (module == null) {
      StringBuilder wgsl = new StringBuilder(code.plan.link(code.wgsl, Set.of()));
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
      module = Modules.compile(context, name, wgsl.toString());
      modules.put(key, module);
    }
    return module;
  }

  /** Picks the compute entry that a one-shot call means; {@code run} may mean one with an index. */
  int computeEntry(@Nullable String wanted, boolean run) {
    for (int i = 0; i < kernels.length; i++) {
      EntryPoint entry = entry(i);
      if (entry.stage() == Stage.COMPUTE
          && entry.javaName().equals(wanted == null ? "run" : wanted)
          && (run || entry.indexDimensions() == null)) {
        return i;
      }
    }
    List<Integer> indexed = new ArrayList<>();
    List<Integer> raw = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < kernels.length; i++) {
      EntryPoint entry = entry(i);
      if (entry.stage() == Stage.COMPUTE) {
        names.add(entry.javaName());
        (entry.indexDimensions() != null ? indexed : raw).add(i);
      }
    }
    List<Integer> fitting = run && !indexed.isEmpty() ? indexed : raw;
    if (wanted == null && fitting.size() == 1) {
      return fitting.getFirst();
    }
    String problem;
    if (names.isEmpty()) {
      problem =
          " has no compute entry; mark a method @ComputeEntry, or draw it in gpu.render, with "
              + name
              + "Gpu.bind";
    } else if (wanted == null && !fitting.isEmpty()) {
      problem =
          " has the compute entries "
              + names
              + "; name one, as in gpu.run(shader, \""
              + names.getFirst()
              + "\", count)";
    } else if (wanted != null && !names.contains(wanted)) {
      problem = " has no compute entry named " + wanted + "; it has " + names;
    } else {
      problem = "'s entry has an @Index, so it runs by items; call gpu.run(shader, items)";
    }
    throw new IllegalArgumentException(name + problem);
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

  private void checkDevice(Reflection reflection) {
    for (Feature feature : Feature.values()) {
      if (!reflection.requiredFeatures().isEmpty()
          && reflection.requiredFeatures().contains(feature.toString())) {
        context.require(feature, name);
      }
    }
    for (Reflection.Limit limit : reflection.requiredLimits()) {
      Long offered = context.device.limits.get(limit.name());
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

  private GroupType[] groupTypes(List<GroupLayout> layouts) {
    GroupType[] types = new GroupType[layouts.isEmpty() ? 0 : layouts.getLast().group() + 1];
    for (GroupLayout group : layouts) {
      String owner = group.javaName() == null ? name : name + '.' + group.javaName();
      types[group.group()] = new GroupType(context, owner, group.entries(), code.codecs);
    }
    for (int i = 0; i < types.length; i++) {
      if (types[i] == null) {
        types[i] = new GroupType(context, name, List.of(), Map.of());
      }
    }
    return types;
  }

  @SuppressWarnings("unchecked") // The binder's setter has the member's type.
  private Codec<Object> codec(TypeLayout.Member member) {
    return (Codec<Object>) code.codec(".".concat(requireNonNull(member.javaName())));
  }

  private Length length(TypeLayout.Member member) {
    for (int group = 0; group < groups.length; group++) {
      for (int slot = 0; slot < groups[group].slots.length; slot++) {
        if (groups[group].slots[slot].entry.name().equals(member.lengthOf())) {
          return new Length(member.offset(), group, slot);
        }
      }
    }
    throw new IllegalArgumentException(name + " has no binding " + member.lengthOf());
  }
}
