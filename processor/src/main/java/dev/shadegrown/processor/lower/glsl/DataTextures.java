package dev.shadegrown.processor.lower.glsl;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads storage buffers from textures of their words, for the dialects that have no buffers. A host
 * puts one word or four in a texel, which the code tells from the texture's width.
 */
final class DataTextures {
  private record Source(Variable texture, int width, Variable length) {}

  /**
   * A part of a buffer, which starts at the word {@code at}; a multiple of four if it is aligned.
   */
  private record Part(Source source, Type type, Expr at, boolean aligned) {}

  private static final Type QUAD = new Type.Vector(Type.Scalar.UINT, 4);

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
      return source == null ? null : new Part(source, expr.type(), Exprs.of(0), true);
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
      int words = layout.offsets().get(member) / 4;
      return new Part(
          whole.source(),
          struct.members().get(member).type(),
          plus(whole.at(), Exprs.of(words)),
          whole.aligned() && words % 4 == 0);
    }
    int stride = type instanceof Type.Vector ? 1 : layout.stride() / 4;
    Expr offset = Exprs.convert(Type.Scalar.INT, index);
    if (literal != null) {
      offset = Exprs.of(literal * stride);
    } else if (stride > 1) {
      offset = Exprs.binary(Operator.MULTIPLY, offset, Exprs.of(stride));
    }
    boolean aligned = whole.aligned() && (literal == null ? stride : literal * stride) % 4 == 0;
    return new Part(whole.source(), type.indexed(), plus(whole.at(), offset), aligned);
  }

  private static Expr plus(Expr left, Expr right) {
    Integer a = Exprs.intValue(left);
    Integer b = Exprs.intValue(right);
    if (a != null && b != null) {
      return Exprs.of(a + b);
    } else if (left.equals(Exprs.of(0))) {
      return right;
    }
    return right.equals(Exprs.of(0)) ? left : Exprs.binary(Operator.ADD, left, right);
  }

  private Expr load(Part part) {
    Source source = part.source();
    Type type = part.type();
    if (isWord(type)) {
      return fromWord(type, word(source, part.at()));
    }
    boolean quads = part.aligned() && layouts.of(type, Packing.STORAGE).size() > 2 * Integer.BYTES;
    return helpers.call(
        source.texture().name() + (quads ? "_load" : "_loadWords"),
        "",
        type,
        List.of(part.at()),
        at -> {
          List<Stmt> body = new ArrayList<>();
          Map<Integer, Expr> fetched = new HashMap<>();
          IntFunction<Expr> words =
              i -> {
                if (!quads) {
                  return word(source, plus(at.get(0), Exprs.of(i)));
                }
                Expr texel =
                    fetched.computeIfAbsent(
                        i & -4,
                        first ->
                            Rewrites.hold(
                                "words", quad(source, plus(at.get(0), Exprs.of(first))), body));
                return Exprs.component(texel, i & 3);
              };
          Expr value = assemble(new Part(source, type, Exprs.of(0), true), words);
          return Rewrites.concat(body, Helpers.returning(value));
        });
  }

  /** Makes a part, which starts at a constant word of a value, from that value's words. */
  private Expr assemble(Part part, IntFunction<Expr> words) {
    Type type = part.type();
    if (isWord(type)) {
      return fromWord(type, words.apply(requireNonNull(Exprs.intValue(part.at()))));
    } else if (type.wide()) {
      Type pair = new Type.Vector(Type.Scalar.INT, 2);
      return Exprs.convert(type, assemble(new Part(part.source(), pair, part.at(), false), words));
    }
    int count = type instanceof Type.Vector vector ? vector.size() : EntryValues.parts(type).size();
    return new Expr.Construct(
        type, Lists.generate(count, i -> assemble(step(part, Exprs.of(i)), words)));
  }

  private static boolean isWord(Type type) {
    return type instanceof Type.Enumeration || (type instanceof Type.Scalar && !type.wide());
  }

  private static Expr fromWord(Type type, Expr word) {
    return type == Type.Scalar.FLOAT
        ? Rewrites.spell("uintBitsToFloat($0)", type, word)
        : Exprs.convert(type, word);
  }

  private Expr word(Source source, Expr at) {
    return helpers.call(
        source.texture().name() + "_word",
        "",
        Type.Scalar.UINT,
        List.of(at),
        a ->
            fetching(
                source,
                a.get(0),
                Type.Scalar.UINT,
                fetch(source, " / 4") + "[$1 % 4]",
                fetch(source, "") + ".x"));
  }

  /** The four words from a multiple of four on. */
  private Expr quad(Source source, Expr at) {
    String separate =
        IntStream.range(0, 4)
            .mapToObj(i -> fetch(source, i == 0 ? "" : " + " + i) + ".x")
            .collect(Collectors.joining(", ", "uvec4(", ")"));
    return helpers.call(
        source.texture().name() + "_words",
        "",
        QUAD,
        List.of(at),
        a -> fetching(source, a.get(0), QUAD, fetch(source, " / 4"), separate));
  }

  /** A body that returns the first template where a texel has four words, and else the second. */
  private static List<Stmt> fetching(
      Source source, Expr at, Type type, String wide, String narrow) {
    Expr texture = source.texture().read();
    Expr isWide =
        Rewrites.spell(
            "(textureSize($0, 0).x == " + source.width() / 4 + ")", Type.Scalar.BOOL, texture);
    return List.of(
        Rewrites.when(isWide, Helpers.returning(Rewrites.spell(wide, type, texture, at))),
        new Stmt.Return(Rewrites.spell(narrow, type, texture, at), Span.NONE));
  }

  private static String fetch(Source source, String column) {
    return "texelFetch($0, ivec2($1 % "
        + source.width()
        + column
        + ", $1 / "
        + source.width()
        + "), 0)";
  }
}
