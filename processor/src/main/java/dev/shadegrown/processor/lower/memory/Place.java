package dev.shadegrown.processor.lower.memory;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A part of a buffer.
 *
 * @param stored where it is, in wire types; for a lane, the whole array of words
 * @param wire how it is declared; for a lane, how its array is
 * @param lane the index of a byte, short or char that shares its word
 */
record Place(Expr stored, Wire wire, @Nullable Expr lane) {
  Place(Expr stored, Wire wire) {
    this(stored, wire, null);
  }

  /** Its type as Java code sees it. */
  Type type() {
    return lane == null ? wire.layout().type() : wire.layout().type().indexed();
  }

  Place member(int index) {
    return new Place(new Expr.Field(stored, wire.indices().get(index)), wire.parts().get(index));
  }

  Place element(Expr index, Span span) {
    return wire.layout().sharesWords()
        ? new Place(stored, wire, index)
        : new Place(new Expr.Index(stored, index, span), wire.parts().get(0));
  }

  /** The indices on the way to it, outermost first. */
  List<Expr> indices() {
    List<Expr> indices = new ArrayList<>();
    withIndices(
        index -> {
          indices.add(index);
          return index;
        });
    return indices;
  }

  /** The same path through other indices. */
  Place withIndices(UnaryOperator<Expr> replace) {
    Expr path = withIndices(stored, replace);
    return new Place(path, wire, lane == null ? null : replace.apply(lane));
  }

  private static Expr withIndices(Expr path, UnaryOperator<Expr> replace) {
    if (path instanceof Expr.Index index) {
      Expr base = withIndices(index.base(), replace);
      return new Expr.Index(base, replace.apply(index.index()), Span.NONE);
    }
    return path instanceof Expr.Field field
        ? new Expr.Field(withIndices(field.base(), replace), field.index())
        : path;
  }

  /** What all places along this path have in common. */
  List<Object> shape() {
    return List.of(withIndices(index -> Exprs.zero(Scalar.INT)).stored(), lane != null);
  }

  /** The variable's and the members' names on the way to it. */
  String name() {
    return name(stored);
  }

  private static String name(Expr path) {
    if (path instanceof Expr.Read read) {
      return read.variable().name();
    }
    String base = name(path.operands().get(0));
    return path instanceof Expr.Field field ? base + "_" + field.member().name() : base;
  }
}
