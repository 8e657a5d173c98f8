package dev.shadegrown.processor.layout;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Stage;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.Signatures.Placed;
import dev.shadegrown.processor.names.Namer;
import dev.shadegrown.reflect.Packing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the interfaces of a shader's entries. */
final class EntryInterfaces {
  private final OutwardNames names;
  private final Diagnostics diagnostics;
  private final VertexSlots vertexSlots;
  private final Map<String, List<Placed>> inputs = new HashMap<>();
  private final Map<String, List<Placed>> outputs = new HashMap<>();

  /** ES 3.00 links by name, so a varying's name must follow from its location. */
  private final Map<Integer, String> varyingNames = new HashMap<>();

  EntryInterfaces(
      List<ShaderDecl.Entry> entries,
      OutwardNames names,
      Layouts layouts,
      Diagnostics diagnostics) {
    this.names = names;
    this.diagnostics = diagnostics;
    vertexSlots = new VertexSlots(layouts, diagnostics);
    Signatures signatures = new Signatures(diagnostics);
    List<Varyings.Source> sources = new ArrayList<>();
    for (ShaderDecl.Entry entry : entries) {
      List<Placed> placed =
          signatures.locate(signatures.outputs(entry), entry.stage() == Stage.VERTEX);
      outputs.put(entry.name(), placed);
      if (entry.stage() == Stage.VERTEX) {
        sources.add(new Varyings.Source(entry, placed));
        nameVaryings(placed);
      }
    }
    for (ShaderDecl.Entry entry : entries) {
      boolean fragment = entry.stage() == Stage.FRAGMENT;
      List<Placed> placed = signatures.locate(signatures.inputs(entry), fragment);
      inputs.put(entry.name(), fragment ? Varyings.connect(placed, sources, diagnostics) : placed);
      if (fragment && sources.isEmpty()) {
        nameVaryings(placed);
      }
    }
  }

  private void nameVaryings(List<Placed> varyings) {
    for (Placed varying : varyings) {
      Integer location = varying.location();
      if (location != null) {
        String wanted = varying.leaf().name();
        boolean elsewhere =
            !wanted.equals(varyingNames.get(location)) && varyingNames.containsValue(wanted);
        String neutral = "location" + location;
        varyingNames.merge(
            location,
            elsewhere ? neutral : wanted,
            (first, second) -> first.equals(second) ? first : neutral);
      }
    }
  }

  EntryInterface of(
      ShaderDecl.Entry entry, @Nullable Workgroups workgroups, List<BindingSlot> bindings) {
    List<Placed> placed = requireNonNull(inputs.get(entry.name()));
    List<Port> in = ports(entry.stage(), placed, true);
    List<Port> out = ports(entry.stage(), requireNonNull(outputs.get(entry.name())), false);
    List<VertexSlot> buffers =
        entry.stage() == Stage.VERTEX
            ? vertexSlots.of(entry, Lists.map(placed, Placed::leaf), in)
            : List.of();
    checkIndex(entry);
    return new EntryInterface(
        entry, names.of(entry), in, out, buffers, workgroups, workgroupMemory(entry), bindings);
  }

  private List<Port> ports(Stage stage, List<Placed> placed, boolean input) {
    List<String> claimed = Namer.members().claimAll(Lists.map(placed, one -> one.leaf().name()));
    Set<String> declared = new HashSet<>();
    List<Port> ports = new ArrayList<>();
    for (Placed one : placed) {
      Leaf leaf = one.leaf();
      String name = claimed.get(ports.size());
      SystemValue system = leaf.hints().system();
      if (system == SystemValue.INDEX) {
        system = SystemValue.GLOBAL_ID;
      } else if (system == SystemValue.CLIP_POSITION && input) {
        system = SystemValue.FRAG_COORD;
      }
      boolean attribute = input && stage == Stage.VERTEX;
      String glslName =
          system != null && system != SystemValue.BLEND_SOURCE
              ? ""
              : attribute
                  ? attributeName(leaf, name, declared)
                  : names.port(
                      input || stage == Stage.VERTEX
                          ? "v_" + varyingNames.get(one.location())
                          : "out_" + name);
      ports.add(
          new Port(
              leaf.parameter(),
              leaf.path(),
              leaf.type(),
              system != null ? system.type() : leaf.targetType(attribute),
              system,
              system == null ? null : system.wgsl(),
              one.location(),
              one.interpolation(),
              one.sampling(),
              leaf.hints().invariant() && !input,
              name,
              glslName));
    }
    return List.copyOf(ports);
  }

  private String attributeName(Leaf leaf, String name, Set<String> declared) {
    String stated = leaf.hints().attribute();
    String given = names.port(stated != null ? stated : "a_" + name);
    if (!declared.add(given) || (stated != null && !given.equals(stated))) {
      diagnostics.error(
          InterfaceTag.PORT,
          leaf.span(),
          "GLSL cannot call this attribute "
              + (stated != null ? stated : given)
              + ", which is reserved, taken or no identifier; give each number or vector an"
              + " @Attribute name of its own");
    }
    return given;
  }

  private void checkIndex(ShaderDecl.Entry entry) {
    int axes = entry.indexDimensions();
    if (axes > 0
        && axes <= 3
        && entry.stage() == Stage.COMPUTE
        && (entry.workgroupSizeFrom().size() > axes
            || Lists.any(entry.workgroupSize().subList(axes, 3), size -> size != 1))) {
      diagnostics.error(
          InterfaceTag.PORT,
          entry.span(),
          "the workgroup has more axes than the @Index, so items would run more than once; give it "
              + axes
              + (axes == 1 ? " size" : " sizes"));
    }
  }

  private int workgroupMemory(ShaderDecl.Entry entry) {
    long bytes = 0;
    for (ShaderDecl.Parameter parameter : entry.parameters()) {
      Variable variable = parameter.variable();
      if (variable.kind() != Variable.Kind.WORKGROUP) {
        continue;
      }
      Layout layout =
          new Layouts(diagnostics)
              .of(unpacked(variable.type(), new HashMap<>()), Packing.STORAGE, variable.span());
      if (layout.tail() != null) {
        diagnostics.error(
            InterfaceTag.ARRAY_LENGTH,
            variable.span(),
            "workgroup memory has a fixed size; give each length, as in @Workgroup(256)");
      }
      bytes += Layout.roundUp(layout.size(), 16);
    }
    return (int) Math.min(bytes, Integer.MAX_VALUE);
  }

  /** Outside buffers, narrow integers take a word each and nothing is pinned. */
  private static Type unpacked(Type type, Map<Type, Type> known) {
    if (type instanceof Type.Array array) {
      return new Type.Array(unpacked(array.element(), known), array.length());
    }
    if (type instanceof Type.Struct struct && !known.containsKey(type)) {
      known.put(
          type,
          new Type.Struct(
              struct.name(),
              Lists.map(
                  struct.members(),
                  member -> new Type.Member(member.name(), unpacked(member.type(), known)))));
    }
    return known.getOrDefault(type, Exprs.word(type) ? type.withScalar(Type.Scalar.INT) : type);
  }
}
