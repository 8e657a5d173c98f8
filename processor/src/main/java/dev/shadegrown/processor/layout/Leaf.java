package dev.shadegrown.processor.layout;

import dev.shadegrown.ChannelType;
import dev.shadegrown.Interpolation;
import dev.shadegrown.Sampling;
import dev.shadegrown.VertexFormat;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Hints;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A scalar or a vector in an entry's parameter or result, on its way to being a port.
 *
 * @param name its own name, with an index for each array or matrix that it is in
 * @param hints those of the member, parameter or result that it is or is an element of
 * @param pinned the location that it, or something around it, states
 * @param interpolation the one that it, or something around it, states
 */
record Leaf(
    @Nullable Variable parameter,
    List<Integer> path,
    Type type,
    String name,
    Hints hints,
    @Nullable Integer pinned,
    @Nullable Interpolation interpolation,
    Sampling sampling,
    Span span) {
  /** More than any device passes, so that a huge array is refused before it is taken apart. */
  private static final int MOST = 256;

  /** Takes a parameter or a result apart. */
  static List<Leaf> of(
      @Nullable Variable parameter,
      String name,
      Type type,
      Hints hints,
      Span span,
      Diagnostics diagnostics) {
    List<Leaf> leaves = new ArrayList<>();
    new Leaf(
            parameter,
            List.of(),
            type,
            name,
            hints,
            hints.location(),
            hints.interpolation(),
            hints.sampling(),
            span)
        .split(leaves, diagnostics);
    if (leaves.size() > MOST) {
      diagnostics.error(
          InterfaceTag.LIMIT,
          span,
          name
              + " has more than "
              + MOST
              + " parts, and each needs a location; keep it in a buffer, and pass an index");
      return List.of();
    }
    return leaves;
  }

  private void split(List<Leaf> leaves, Diagnostics diagnostics) {
    boolean composite =
        type instanceof Type.Struct || type instanceof Type.Array || type instanceof Type.Matrix;
    if (type instanceof Type.Atomic || (type instanceof Type.Array array && array.runtimeSized())) {
      diagnostics.error(
          InterfaceTag.PORT,
          span,
          name
              + (type instanceof Type.Atomic
                  ? " is an atomic, which cannot enter or leave an entry; make it a component"
                  : " is an array with no length, which cannot enter or leave an entry; make it a"
                      + " component, or give it a @Length"));
      return;
    }
    if (type.isUnion()) {
      diagnostics.error(
          InterfaceTag.PORT,
          span,
          name
              + " is a sealed interface, which cannot be an attribute, a varying or a colour; keep"
              + " it in a buffer, and pass an index");
      return;
    }
    if (type == Scalar.DOUBLE) {
      diagnostics.error(
          InterfaceTag.PORT,
          span,
          name
              + " is a double, and GPUs have no attribute, varying or colour of 64 bits; declare it"
              + " float, or keep it in a buffer and pass an index");
      return;
    }
    if (!composite || hints.system() != null) {
      leaves.add(this);
      return;
    }
    int count =
        type instanceof Type.Struct struct
            ? struct.members().size()
            : type instanceof Type.Array array ? array.length() : ((Type.Matrix) type).columns();
    int start = leaves.size();
    for (int i = 0; i < count && leaves.size() <= MOST; i++) {
      List<Integer> inner = Lists.concat(path, List.of(i));
      long located =
          Lists.filter(leaves.subList(start, leaves.size()), leaf -> leaf.hints.system() == null)
              .size();
      Integer next = pinned == null ? null : Integer.valueOf(pinned + (int) located);
      Leaf part =
          type instanceof Type.Struct struct
              ? member(struct.members().get(i), inner, next)
              : new Leaf(
                  parameter,
                  inner,
                  type.indexed(),
                  name + i,
                  hints,
                  next,
                  interpolation,
                  sampling,
                  span);
      int errors = diagnostics.errorCount();
      part.split(leaves, diagnostics);
      if (diagnostics.errorCount() > errors) {
        return;
      }
    }
  }

  private Leaf member(Type.Member member, List<Integer> inner, @Nullable Integer next) {
    Hints own = member.hints();
    boolean stated = own.interpolation() != null;
    return new Leaf(
        parameter,
        inner,
        member.type(),
        path.isEmpty() ? member.name() : name + "_" + member.name(),
        own,
        own.location() != null ? own.location() : next,
        stated ? own.interpolation() : interpolation,
        stated ? own.sampling() : sampling,
        Layouts.known(member.span(), span));
  }

  /** The type that crosses at a location; a vertex attribute's format may change its sign. */
  Type targetType(boolean attribute) {
    VertexFormat format = attribute ? hints.format() : null;
    if (format != null
        && (format.channelType() == ChannelType.UINT || format.channelType() == ChannelType.SINT)) {
      return type.withScalar(format.channelType() == ChannelType.UINT ? Scalar.UINT : Scalar.INT);
    }
    return switch (type.scalar()) {
      case FLOAT, HALF -> type.withScalar(Scalar.FLOAT);
      case UINT, BOOL -> type.withScalar(Scalar.UINT);
      case LONG -> new Type.Vector(Scalar.INT, 2);
      default -> type.withScalar(Scalar.INT);
    };
  }
}
