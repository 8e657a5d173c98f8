package dev.shadegrown.processor.lower.memory;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.Layout;
import dev.shadegrown.reflect.Packing;
import java.util.ArrayList;
import java.util.List;

/**
 * A union in a buffer. No target lets members share bytes, so it is declared as plain words, from
 * which a load builds every case and into which a store puts the one that the tag names.
 */
final class UnionAccess {
  private static final Builtin TO_FLOAT = Builtin.of("", "bitcast<f32>($0)", "intBitsToFloat($0)");
  private static final Builtin TO_BITS = Builtin.of("", "bitcast<i32>($0)", "floatBitsToInt($0)");
  private static final Type TWO_WORDS = new Type.Vector(Scalar.INT, 2);

  private UnionAccess() {}

  /** Vectors of words, as wide as its alignment allows. */
  static Type.Struct storedType(Layout layout) {
    Type.Struct union = (Type.Struct) layout.type();
    int width = layout.alignment() / Integer.BYTES;
    Type type = width == 1 ? Scalar.INT : new Type.Vector(Scalar.INT, width);
    List<Type.Member> members = new ArrayList<>();
    for (int at = 0; at < layout.size(); at += layout.alignment()) {
      members.add(new Type.Member("at" + at, type));
    }
    String suffix = layout.packing() == Packing.UNIFORM ? "Uniform" : "Storage";
    return new Type.Struct(union.name() + suffix, null, false, members, union.doc(), union.span());
  }

  static List<Stmt> load(BufferPlace place) {
    Layout layout = place.storedType().layout();
    List<Stmt> body = new ArrayList<>();
    List<Expr> words = new ArrayList<>();
    for (Expr member : members(place)) {
      Expr loaded = Rewrites.hold("words", member, body);
      for (int i = 0; i < layout.alignment() / Integer.BYTES; i++) {
        words.add(Exprs.component(loaded, i));
      }
    }
    body.add(new Stmt.Return(decode(layout, 0, words), Span.NONE));
    return body;
  }

  private static List<Expr> members(BufferPlace place) {
    int count = ((Type.Struct) place.stored().type()).members().size();
    return Lists.generate(count, i -> new Expr.Field(place.stored(), i));
  }

  private static Expr decode(Layout layout, int at, List<Expr> words) {
    Type type = layout.type();
    if (!(type instanceof Type.Struct)) {
      return decode(type, layout.stride(), at, words);
    }
    List<Expr> members = new ArrayList<>();
    for (Layout part : layout.parts()) {
      members.add(decode(part, at + layout.offsets().get(members.size()), words));
    }
    return new Expr.Construct(type, members);
  }

  private static Expr decode(Type type, int columnStride, int at, List<Expr> words) {
    if (type instanceof Type.Matrix || type instanceof Type.Vector) {
      List<Expr> parts = new ArrayList<>();
      for (int i = 0; i < count(type); i++) {
        parts.add(decode(type.indexed(), 0, at + i * step(type, columnStride), words));
      }
      return new Expr.Construct(type, parts);
    }
    Expr word = words.get(at / Integer.BYTES);
    if (type.wide()) {
      return new Expr.Convert(
          type, new Expr.Construct(TWO_WORDS, List.of(word, words.get(at / Integer.BYTES + 1))));
    }
    return type == Scalar.FLOAT
        ? new Expr.Apply(TO_FLOAT, List.of(word), type, Span.NONE)
        : Exprs.convert(type, word);
  }

  private static int count(Type type) {
    return type instanceof Type.Matrix matrix ? matrix.columns() : ((Type.Vector) type).size();
  }

  private static int step(Type type, int columnStride) {
    return type instanceof Type.Matrix ? columnStride : Integer.BYTES;
  }

  /** The bytes that the case does not use become zeros. */
  static List<Stmt> store(BufferPlace place, Expr value) {
    Layout layout = place.storedType().layout();
    List<Stmt> body = new ArrayList<>();
    List<Expr> words = new ArrayList<>();
    for (int at = 0; at < layout.size(); at += Integer.BYTES) {
      Variable word = new Variable("at" + at, Scalar.INT, Variable.Kind.VAR);
      body.add(new Stmt.Declare(word, Exprs.of(0), Span.NONE));
      words.add(word.read());
    }
    encode(layout, value, 0, words, body);
    int width = layout.alignment() / Integer.BYTES;
    int first = 0;
    for (Expr member : members(place)) {
      Expr stored =
          width == 1
              ? words.get(first)
              : new Expr.Construct(member.type(), words.subList(first, first + width));
      body.add(new Stmt.Assign(member, stored, Span.NONE));
      first += width;
    }
    return body;
  }

  private static void encode(Layout layout, Expr value, int at, List<Expr> words, List<Stmt> out) {
    if (!(layout.type() instanceof Type.Struct struct)) {
      encode(value, layout.stride(), at, words, out);
      return;
    }
    List<Integer> tags = Lists.map(struct.cases(), Type.Case::member);
    for (int i = 0; i < layout.parts().size(); i++) {
      List<Stmt> stores = new ArrayList<>();
      encode(
          layout.parts().get(i),
          new Expr.Field(value, i),
          at + layout.offsets().get(i),
          words,
          stores);
      if (tags.contains(i)) {
        out.add(
            Rewrites.when(
                Exprs.binary(Operator.EQUAL, new Expr.Field(value, 0), Exprs.of(tags.indexOf(i))),
                stores));
      } else {
        out.addAll(stores);
      }
    }
  }

  private static void encode(
      Expr value, int columnStride, int at, List<Expr> words, List<Stmt> out) {
    Type type = value.type();
    if (type.wide()) {
      encode(new Expr.Convert(TWO_WORDS, value), 0, at, words, out);
    } else if (type instanceof Type.Matrix || type instanceof Type.Vector) {
      for (int i = 0; i < count(type); i++) {
        Expr part =
            type instanceof Type.Matrix
                ? new Expr.Index(value, Exprs.of(i), Span.NONE)
                : Exprs.component(value, i);
        encode(part, 0, at + i * step(type, columnStride), words, out);
      }
    } else {
      Expr bits =
          type == Scalar.FLOAT
              ? new Expr.Apply(TO_BITS, List.of(value), Scalar.INT, Span.NONE)
              : Exprs.convert(Scalar.INT, value);
      out.add(new Stmt.Assign(words.get(at / Integer.BYTES), bits, Span.NONE));
    }
  }
}
