package dev.shadegrown.processor.emit.reflection;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Interpolation;
import dev.shadegrown.Sampling;
import dev.shadegrown.Stage;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.processor.layout.EntryInterface;
import dev.shadegrown.processor.layout.Layouts;
import dev.shadegrown.processor.layout.Port;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.TypeLayouts;
import dev.shadegrown.processor.layout.VertexSlot;
import dev.shadegrown.processor.layout.Workgroups;
import dev.shadegrown.processor.names.Namer;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.reflect.Glsl;
import dev.shadegrown.reflect.GroupLayout;
import dev.shadegrown.reflect.Packing;
import dev.shadegrown.reflect.PipelineConstant;
import dev.shadegrown.reflect.Reflection;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.reflect.ScalarType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Restates an interface as the public records. It decides nothing. */
public final class Reflector {
  private Reflector() {}

  /**
   * The reflection of a shader.
   *
   * @param glsl each entry's GLSL form, by its Java name
   */
  public static Reflection reflect(ShaderInterface shader, Map<String, Glsl.Form> glsl) {
    JavaName java = shader.decl().java();
    Map<Integer, List<BindingSlot>> groups = new TreeMap<>();
    for (BindingSlot slot : shader.slots()) {
      groups.computeIfAbsent(slot.entry().group(), group -> new ArrayList<>()).add(slot);
    }

    boolean draws = Lists.any(shader.entries(), entry -> entry.decl().stage() != Stage.COMPUTE);
    return new Reflection(
        Reflection.VERSION,
        java.flat(),
        java.binary(),
        Lists.map(groups.values(), Reflector::group),
        Lists.map(shader.entries(), entry -> entry(shader, entry, glsl.get(entry.decl().name()))),
        Lists.map(
            shader.overrides().entrySet(),
            override -> constant(shader, override.getKey(), override.getValue())),
        shader.features(),
        shader.limits(),
        shader.combinedSamplers(),
        draws ? shader.glslTarget() : null);
  }

  /** The reflection of the runtime's variant, which has no GLSL. */
  public static Reflection runtime(ShaderInterface shader) {
    return reflect(shader, Map.of());
  }

  /** The layout of the one group that these slots are in. */
  public static GroupLayout group(List<BindingSlot> slots) {
    ShaderDecl.Group shared = slots.get(0).group();
    return new GroupLayout(
        slots.get(0).entry().group(),
        shared == null ? null : shared.java().simple(),
        shared == null ? null : shared.java().binary(),
        shared == null ? null : shared.name(),
        Lists.map(slots, BindingSlot::entry));
  }

  private static PipelineConstant constant(ShaderInterface shader, Variable variable, String name) {
    Role role = shader.generated().role(variable);
    return new PipelineConstant(
        name,
        null,
        role == null ? variable.name() : null,
        new TypeLayouts().of(new Layouts().of(variable.type(), Packing.STORAGE)),
        role,
        role == null ? Namer.OVERRIDE_MACRO_PREFIX + name : null);
  }

  private static EntryPoint entry(
      ShaderInterface shader, EntryInterface entry, Glsl.@Nullable Form glsl) {
    ShaderDecl.Entry decl = entry.decl();
    Workgroups workgroups = entry.workgroups();
    boolean indexed = decl.index() != null;
    return new EntryPoint(
        entry.name(),
        decl.stage(),
        workgroups == null ? List.of() : workgroups.size(),
        decl.name(),
        Lists.map(
            decl.workgroupSizeFrom(), override -> requireNonNull(shader.overrides().get(override))),
        indexed ? decl.indexDimensions() : null,
        indexed && workgroups != null ? workgroups.items() : List.of(),
        workgroups == null ? null : entry.workgroupMemory(),
        ports(entry.inputs()),
        ports(entry.outputs()),
        Lists.map(entry.vertexSlots(), VertexSlot::reflected),
        Lists.map(entry.bindings(), BindingSlot::name),
        glsl);
  }

  private static List<EntryPoint.Port> ports(List<Port> ports) {
    Set<SystemValue> seen = EnumSet.noneOf(SystemValue.class);
    return Lists.map(
        Lists.filter(ports, port -> port.system() == null || seen.add(port.system())),
        Reflector::port);
  }

  private static EntryPoint.Port port(Port port) {
    Interpolation interpolation = port.interpolation();
    ScalarType type = TypeLayouts.scalarType(port.targetType());
    return new EntryPoint.Port(
        port.name(),
        type,
        port.targetType() instanceof Type.Vector vector ? vector.size() : 1,
        port.location(),
        port.builtin(),
        interpolation == null ? null : interpolation.name().toLowerCase(Locale.ROOT),
        port.sampling() == Sampling.DEFAULT
            ? null
            : port.sampling().name().toLowerCase(Locale.ROOT),
        port.glslName().isEmpty() ? null : port.glslName());
  }
}
