package dev.shadegrown.processor.lower.memory;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the elements of an array sixteen bytes at a time. NVIDIA's driver gives each member a
 * load or a store of its own, which made an update of particles 2.4 times slower. A store keeps the
 * other members in its sixteen bytes.
 */
final class VectorisedAccess {
  static final int BYTES = 16;

  private static final Type CHUNK = new Type.Vector(Scalar.UINT, 4);

  /** An element, or a member at an offset in it. */
  record Part(Expr index, String name, Layout layout, int offset) {}

  /** The binding as it is declared. */
  final Variable binding;

  final @Nullable ElementPromotion held;

  private final Variable array;
  private final Layout element;
  private final Accessors accessors;

  /** The offsets of the words that a store must keep, if it does not set them. */
  private final Set<Integer> kept;

  private final Map<List<Object>, Signature> functions = new HashMap<>();

  VectorisedAccess(Variable array, Layout layout, boolean holds, Accessors accessors) {
    this.array = array;
    this.accessors = accessors;
    element = layout.element();
    Type type = new Type.Array(new Type.Array(CHUNK, layout.stride() / BYTES), Type.Array.RUNTIME);
    binding = new Variable(array.name(), type, Variable.Kind.BINDING, array.doc(), array.span());
    held = holds ? new ElementPromotion(binding, accessors) : null;
    Map<Integer, Expr> members = new HashMap<>();
    encode(element, 0, Exprs.zero(element.type()), members);
    kept = new HashSet<>(members.keySet());
    // Reading padding only to keep it adds half to a copy's traffic, but a pinned layout's gaps may
    // hold someone else's data.
    for (int offset = 0; offset < layout.stride() && pinned(element.type()); offset += 4) {
      kept.add(offset);
    }
  }

  private static boolean pinned(Type type) {
    return type instanceof Type.Struct struct
        && Lists.any(
            struct.members(),
            member ->
                member.hints().offset() != null
                    || member.hints().size() != null
                    || member.hints().ownerSize() != null
                    || pinned(member.type()));
  }

  /**
   * What an expression on this array names; null for the array, or a part of a vector or matrix.
   */
  @Nullable Part part(Expr expr) {
    if (expr instanceof Expr.Index access && access.base() instanceof Expr.Read) {
      return new Part(access.index(), array.name(), element, 0);
    }
    Part base = expr instanceof Expr.Field field ? part(field.base()) : null;
    if (base == null) {
      return null;
    }
    Expr.Field field = (Expr.Field) expr;
    return new Part(
        base.index,
        base.name + "_" + field.member().name(),
        base.layout.parts().get(field.index()),
        base.offset + base.layout.offsets().get(field.index()));
  }

  Expr load(Part part, Expr index) {
    Signature loader =
        functions.computeIfAbsent(
            List.of(part.layout, part.offset, false),
            unused -> {
              Variable i = new Variable("i", Scalar.INT, Variable.Kind.PARAMETER);
              Found found = new Found(i);
              found.body.add(new Stmt.Return(decode(part.layout, part.offset, found), Span.NONE));
              return accessors.define(
                  "load_" + part.name, List.of(i), part.layout.type(), found.body);
            });
    return new Expr.Call(loader, List.of(Exprs.convert(Scalar.INT, index)), Span.NONE);
  }

  Stmt store(Part part, Expr index, Expr value, Span span) {
    Signature storer =
        functions.computeIfAbsent(List.of(part.layout, part.offset, true), unused -> storer(part));
    return new Stmt.Evaluate(
        new Expr.Call(storer, List.of(Exprs.convert(Scalar.INT, index), value), span), span);
  }

  private Signature storer(Part part) {
    Variable i = new Variable("i", Scalar.INT, Variable.Kind.PARAMETER);
    Variable value = new Variable("value", part.layout.type(), Variable.Kind.PARAMETER);
    Map<Integer, Expr> words = new TreeMap<>();
    encode(part.layout, part.offset, value.read(), words);
    Found found = new Found(i);
    List<Stmt> stores = new ArrayList<>();
    for (int start : new LinkedHashSet<>(Lists.map(words.keySet(), offset -> offset & -BYTES))) {
      List<Expr> chunk = new ArrayList<>();
      for (int offset = start; offset < start + BYTES; offset += 4) {
        chunk.add(
            words.containsKey(offset)
                ? words.get(offset)
                : kept.contains(offset) ? found.word(offset) : Exprs.unsigned(0));
      }
      stores.add(new Stmt.Assign(found.place(start), new Expr.Construct(CHUNK, chunk), Span.NONE));
      if (held != null) {
        stores.add(held.change(start / BYTES));
      }
    }
    found.body.addAll(stores);
    return accessors.define("store_" + part.name, List.of(i, value), Scalar.VOID, found.body);
  }

  /** The words of one element, as a function's body loads them. */
  private final class Found {
    final List<Stmt> body = new ArrayList<>();
    private final Variable index;
    private final Map<Integer, Variable> loaded = new HashMap<>();

    Found(Variable index) {
      this.index = index;
      if (held != null) {
        body.add(held.fetch(index.read()));
      }
    }

    Expr place(int offset) {
      if (held != null) {
        return held.chunk(offset / BYTES);
      }
      Expr chunks = new Expr.Index(binding.read(), index.read(), Span.NONE);
      return new Expr.Index(chunks, Exprs.of(offset / BYTES), Span.NONE);
    }

    Expr word(int offset) {
      Variable chunk = loaded.get(offset / BYTES);
      if (chunk == null) {
        chunk = new Variable("quad", CHUNK, Variable.Kind.LET);
        loaded.put(offset / BYTES, chunk);
        body.add(new Stmt.Declare(chunk, place(offset), Span.NONE));
      }
      return Exprs.component(chunk.read(), offset % BYTES / 4);
    }
  }

  private static Expr decode(Layout layout, int offset, Found found) {
    Type type = layout.type();
    List<Expr> parts = new ArrayList<>();
    if (type instanceof Type.Struct) {
      for (int i = 0; i < layout.parts().size(); i++) {
        parts.add(decode(layout.parts().get(i), offset + layout.offsets().get(i), found));
      }
      return new Expr.Construct(type, parts);
    }
    Type scalar = type instanceof Type.Enumeration ? type : type.scalar();
    for (int at : scalarOffsets(layout)) {
      Expr word = found.word(offset + at);
      parts.add(
          scalar == Scalar.FLOAT
              ? Rewrites.spell("bitcast<f32>($0)", scalar, word)
              : Exprs.convert(scalar, word));
    }
    return parts.size() == 1 ? parts.get(0) : new Expr.Construct(type, parts);
  }

  private static void encode(Layout layout, int offset, Expr value, Map<Integer, Expr> words) {
    Type type = layout.type();
    for (int i = 0; i < layout.parts().size(); i++) {
      encode(
          layout.parts().get(i), offset + layout.offsets().get(i), new Expr.Field(value, i), words);
    }
    List<Integer> offsets = type instanceof Type.Struct ? List.of() : scalarOffsets(layout);
    for (int i = 0; i < offsets.size(); i++) {
      Expr scalar =
          type instanceof Type.Matrix matrix
              ? Exprs.component(
                  new Expr.Index(value, Exprs.of(i / matrix.rows()), Span.NONE), i % matrix.rows())
              : Exprs.component(value, i);
      words.put(
          offset + offsets.get(i),
          scalar.type() == Scalar.FLOAT
              ? Rewrites.spell("bitcast<u32>($0)", Scalar.UINT, scalar)
              : Exprs.convert(Scalar.UINT, scalar));
    }
  }

  /** Of a scalar, a vector or a matrix, column by column. */
  private static List<Integer> scalarOffsets(Layout layout) {
    Type type = layout.type();
    int columns = type instanceof Type.Matrix matrix ? matrix.columns() : 1;
    int rows =
        type instanceof Type.Matrix matrix
            ? matrix.rows()
            : type instanceof Type.Vector vector ? vector.size() : 1;
    List<Integer> offsets = new ArrayList<>();
    for (int i = 0; i < columns * rows; i++) {
      offsets.add(i / rows * layout.stride() + i % rows * 4);
    }
    return offsets;
  }
}
