package dev.shadegrown.processor.layout;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.VertexFormat;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.names.Namer;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.reflect.ScalarType;
import dev.shadegrown.reflect.TypeLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Restates layouts as the public records. */
public final class TypeLayouts {
  private final Map<Layout, TypeLayout> known = new HashMap<>();

  /** The names that a struct's members have in the emitted code. */
  public static List<String> memberNames(Type.Struct struct) {
    return Namer.members().claimAll(Lists.map(struct.members(), Type.Member::name));
  }

  /** How a scalar, or a component of a vector, is stored when it has whole words to itself. */
  public static ScalarType scalarType(Type type) {
    return switch (type.scalar()) {
      case FLOAT -> ScalarType.F32;
      case HALF -> ScalarType.F16;
      case UINT -> ScalarType.U32;
      case LONG -> ScalarType.I64;
      case DOUBLE -> ScalarType.F64;
      case BOOL -> ScalarType.BOOL;
      default -> ScalarType.I32;
    };
  }

  /** The public form of a layout. */
  public TypeLayout of(Layout layout) {
    TypeLayout result = known.get(layout);
    if (result == null) {
      result = restate(layout);
      known.put(layout, result);
    }
    return result;
  }

  /** A uniform buffer's layout, in which a bare value is the one member of a struct. */
  TypeLayout block(String name, Layout layout) {
    if (layout.type() instanceof Type.Struct && !layout.type().isUnion()) {
      return of(layout);
    }
    var value = new TypeLayout.Member(BindingSlot.WRAPPED, null, 0, of(layout), null, null);
    return new TypeLayout.Struct(name, null, List.of(value), layout.minBindingSize(), 16);
  }

  /** The layout of {@code params}, with the role of each generated member. */
  TypeLayout params(Params params, Generated generated, OutwardNames names) {
    var plain = (TypeLayout.Struct) of(params.layout());
    Map<Variable, String> measures = new HashMap<>();
    generated.lengths().forEach((binding, length) -> measures.put(length, names.of(binding)));
    for (Variable param : generated.arrays().params()) {
      measures.put(param, names.of(requireNonNull(generated.arrays().arrayOf(param))));
    }
    List<TypeLayout.Member> members = new ArrayList<>();
    for (Variable variable : params.members()) {
      TypeLayout.Member member = plain.members().get(members.size());
      Role role = generated.role(variable);
      members.add(
          role == null
              ? member
              : new TypeLayout.Member(
                  member.name(),
                  null,
                  member.offset(),
                  member.type(),
                  role,
                  measures.get(variable)));
    }
    return new TypeLayout.Struct(
        plain.name(), null, List.copyOf(members), plain.size(), plain.alignment());
  }

  private TypeLayout restate(Layout layout) {
    Type type = layout.type();
    int size = layout.size();
    int alignment = layout.alignment();
    VertexFormat format = layout.format();
    if (format != null) {
      return new TypeLayout.Formatted(format.spelling(), size, alignment);
    }
    if (type instanceof Type.Struct union && union.isUnion()) {
      List<TypeLayout.Case> cases =
          Lists.map(
              union.cases(),
              each ->
                  each.member() < 0
                      ? new TypeLayout.Case(each.name(), each.java().binary(), Integer.BYTES, null)
                      : new TypeLayout.Case(
                          each.name(),
                          each.java().binary(),
                          layout.offsets().get(each.member()),
                          of(layout.parts().get(each.member()))));
      return new TypeLayout.Union(
          union.name(), requireNonNull(union.java()).binary(), List.copyOf(cases), size, alignment);
    }
    if (type instanceof Type.Struct struct) {
      List<TypeLayout.Member> members = new ArrayList<>();
      for (String name : memberNames(struct)) {
        int i = members.size();
        members.add(
            new TypeLayout.Member(
                name,
                struct.members().get(i).name(),
                layout.offsets().get(i),
                of(layout.parts().get(i)),
                null,
                null));
      }
      JavaName java = struct.java();
      return new TypeLayout.Struct(
          struct.name(),
          java == null ? null : java.binary(),
          List.copyOf(members),
          size,
          alignment);
    }
    if (type instanceof Type.Array array) {
      Integer length = array.runtimeSized() ? null : array.length();
      return new TypeLayout.Array(of(layout.element()), length, layout.stride(), size, alignment);
    }
    if (type instanceof Type.Matrix matrix) {
      return new TypeLayout.Matrix(
          matrix.columns(), matrix.rows(), layout.stride(), size, alignment);
    }
    if (type instanceof Type.Vector vector) {
      return new TypeLayout.Vector(scalarType(type), vector.size(), size, alignment);
    }
    if (type instanceof Type.Enumeration values) {
      return new TypeLayout.Enumeration(
          values.java().simple(), values.java().binary(), values.constants(), size, alignment);
    }
    if (type instanceof Type.Atomic atomic) {
      return new TypeLayout.Scalar(scalarType(atomic.element()), true, size, alignment);
    }
    ScalarType scalar =
        switch (type.scalar()) {
          case BYTE -> size == 1 ? ScalarType.I8 : ScalarType.I32;
          case SHORT -> size == 2 ? ScalarType.I16 : ScalarType.I32;
          case CHAR -> size == 2 ? ScalarType.U16 : ScalarType.I32;
          default -> scalarType(type);
        };
    return new TypeLayout.Scalar(scalar, false, size, alignment);
  }
}
