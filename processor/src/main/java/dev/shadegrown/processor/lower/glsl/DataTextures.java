package dev.shadegrown.processor.lower.glsl;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Helpers;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.Layout;
import dev.shadegrown.processor.layout.Layouts;
import dev.shadegrown.processor.lower.target.EntryValues;
import dev.shadegrown.processor.lower.target.Global;
import dev.shadegrown.reflect.Glsl;
import dev.shadegrown.reflect.Packing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads storage buffers from textures of their words, for the dialects that have no buffers. */
final class DataTextures {
  private record Source(Variable texture, int width, Variable length) {}

  /** A part of a buffer, which starts at the word {@code at}. */
  private record Part(Source source, Type type, Expr at) {}

  private final Map<Variable, Source> sources = new HashMap<>();
  private final Layouts layouts = new Layouts();
  private final Helpers helpers = new Helpers();

  /** Declares the uniforms that stand for a buffer. */
  List<Global> declare(Variable buffer, Glsl.DataTexture data, String samplerType) {
    Type type = new Type.Texture(Type.Dimension.D2, Type.Scalar.UINT, false);
    Variable texture =
        new Variable(data.name(), type, Variable.Kind.BINDING, buffer.doc(), buffer.span());
    Variable length = new Variable(data.name() + "_length", Type.Scalar.INT, Variable.Kind.BINDING);
    sources.put(buffer, new Source(texture, data.width(), length));
    return List.of(
        new Global(texture, data.name(), "uniform", samplerType, null, null),
        new Global(length, data.lengthName(), "uniform", null, null, null));
  }

  Program lower(Program program) {
    return helpers.addTo(program.mapBodies(f -> Stmts.mapExpressions(f.body(), this::rewrite)));
  }

  private Expr rewrite(Expr expr) {
    if (expr instanceof Expr.Length length && sources.containsKey(Exprs.root(length.array()))) {
      return requireNonNull(sources.get(Exprs.root(length.array()))).length().read();
    }
    Part part = part(expr);
    return part == null ? Exprs.mapOperands(expr, this::rewrite) : load(part);
  }

  private @Nullable Part part(Expr expr) {
    if (expr instanceof Expr.Read read) {
      Source source = sources.get(read.variable());
      return source == null ? null : new Part(source, expr.type(), Exprs.of(0));
    }
    boolean element = expr instanceof Expr.Index index && index.base().type() instanceof Type.Array;
    Part base = element || expr instanceof Expr.Field ? part(expr.operands().get(0)) : null;
    if (base == null) {
      return null;
    }
    return step(
        base,
        expr instanceof Expr.Field field
            ? Exprs.of(field.index())
            : rewrite(expr.operands().get(1)));
  }

  /** A member, an element, a column or a component. */
  private Part step(Part whole, Expr index) {
    Type type = whole.type();
    Layout layout = layouts.of(type, Packing.STORAGE);
    Integer literal = Exprs.intValue(index);
    if (type instanceof Type.Struct struct) {
      int member = requireNonNull(literal);
      Expr at = plus(whole.at(), Exprs.of(layout.offsets().get(member) / 4));
      return new Part(whole.source(), struct.members().get(member).type(), at);
    }
    int stride = type instanceof Type.Vector ? 1 : layout.stride() / 4;
    Expr offset = Exprs.convert(Type.Scalar.INT, index);
    if (literal != null) {
      offset = Exprs.of(literal * stride);
    } else if (stride > 1) {
      offset = Exprs.binary(Operator.MULTIPLY, offset, Exprs.of(stride));
    }
    return new Part(whole.source(), type.indexed(), plus(whole.at(), offset));
  }

  private static Expr plus(Expr left, Expr right) {
    if (left.equals(Exprs.of(0))) {
      return right;
    }
    return right.equals(Exprs.of(0)) ? left : Exprs.binary(Operator.ADD, left, right);
  }

  private Expr load(Part part) {
    Source source = part.source();
    Type type = part.type();
    String name = source.texture().name();
    if (type == Type.Scalar.UINT) {
      String fetch =
          "texelFetch($0, ivec2($1 % " + source.width() + ", $1 / " + source.width() + "), 0).x";
      return helpers.call(
          name + "_word",
          "",
          type,
          List.of(part.at()),
          at -> Helpers.returning(Rewrites.spell(fetch, type, source.texture().read(), at.get(0))));
    }
    if (type instanceof Type.Enumeration || (type instanceof Type.Scalar && !type.wide())) {
      Expr word = load(new Part(source, Type.Scalar.UINT, part.at()));
      return type == Type.Scalar.FLOAT
          ? Rewrites.spell("uintBitsToFloat($0)", type, word)
          : Exprs.convert(type, word);
    }
    if (type.wide()) {
      return Exprs.convert(
          type, load(new Part(source, new Type.Vector(Type.Scalar.INT, 2), part.at())));
    }
    int count = type instanceof Type.Vector vector ? vector.size() : EntryValues.parts(type).size();
    return helpers.call(
        name + "_load",
        "",
        type,
        List.of(part.at()),
        at -> {
          Part whole = new Part(source, type, at.get(0));
          List<Expr> parts =
              IntStream.range(0, count).mapToObj(i -> load(step(whole, Exprs.of(i)))).toList();
          return Helpers.returning(new Expr.Construct(type, parts));
        });
  }
}
