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
 * @param stored where it is, in stored types; for a subword, the whole array of words
 * @param storedType how it is declared; for a subword, how its array is
 * @param subword the index of a byte, short or char that shares its word
 */
record BufferPlace(Expr stored, StoredType storedType, @Nullable Expr subword) {
  BufferPlace(Expr stored, StoredType storedType) {
    this(stored, storedType, null);
  }

  /** Its type as Java code sees it. */
  Type type() {
    return subword == null ? storedType.layout().type() : storedType.layout().type().indexed();
  }

  BufferPlace member(int index) {
    return new BufferPlace(
        new Expr.Field(stored, storedType.indices().get(index)), storedType.parts().get(index));
  }

  BufferPlace element(Expr index, Span span) {
    return storedType.layout().sharesWords()
        ? new BufferPlace(stored, storedType, index)
        : new BufferPlace(new Expr.Index(stored, index, span), storedType.parts().get(0));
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
  BufferPlace withIndices(UnaryOperator<Expr> replace) {
    Expr path = withIndices(stored, replace);
    return new BufferPlace(path, storedType, subword == null ? null : replace.apply(subword));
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
    return List.of(withIndices(index -> Exprs.zero(Scalar.INT)).stored(), subword != null);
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
