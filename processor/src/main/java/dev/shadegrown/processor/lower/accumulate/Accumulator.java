package dev.shadegrown.processor.lower.accumulate;

import static dev.shadegrown.processor.ir.Exprs.binary;
import static dev.shadegrown.processor.ir.Operator.ADD;
import static dev.shadegrown.processor.ir.Operator.MULTIPLY;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Accumulation;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Code;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The scalar slots that differ only in indices which are not constant, and how they are combined.
 *
 * @param shape a slot, with {@link #HOLE} for each such index
 */
record Accumulator(Expr shape, Monoid monoid) {
  private static final Expr HOLE = Exprs.of(-1);

  /** One scalar step of an accumulation; {@code value} is as the monoid holds it. */
  record Step(Accumulator accumulator, List<Expr> indices, Expr value) {
    List<Expr> arguments() {
      return Rewrites.concat(indices, List.of(value));
    }
  }

  /** Replaces the accumulations that pass a test by what {@code writer} adds for each step. */
  static List<Stmt> rewrite(
      List<Stmt> body, Predicate<Accumulation> test, BiConsumer<Code, Step> writer) {
    return Stmts.flatMap(
        body,
        statement -> {
          Accumulation accumulation = Accumulation.of(statement);
          return accumulation == null || !test.test(accumulation)
              ? List.of(statement)
              : Code.of(
                  code -> steps(accumulation, code).forEach(step -> writer.accept(code, step)));
        });
  }

  /** Splits an accumulation by component, after declaring what they share. */
  private static List<Step> steps(Accumulation accumulation, Code code) {
    boolean vector = accumulation.value().type() instanceof Type.Vector;
    List<Expr> indices = new ArrayList<>();
    Expr shape =
        withIndices(
            accumulation.place(),
            index -> {
              Integer known = Exprs.intValue(index);
              if (known != null && known >= 0) {
                return Exprs.of(known);
              }
              Expr signed = Exprs.convert(Scalar.INT, index);
              indices.add(vector ? code.let("slot", signed) : signed);
              return HOLE;
            });
    Expr value = vector ? code.let("amount", accumulation.value()) : accumulation.value();
    Monoid monoid = new Monoid(accumulation.combiner(), value.type().scalar());
    List<Step> steps = new ArrayList<>();
    for (int i = 0; i < (value.type() instanceof Type.Vector type ? type.size() : 1); i++) {
      Accumulator part = new Accumulator(Exprs.component(shape, i), monoid);
      steps.add(new Step(part, indices, monoid.hold(Exprs.component(value, i))));
    }
    return steps;
  }

  private static Expr withIndices(Expr place, UnaryOperator<Expr> replace) {
    if (place instanceof Expr.Read) {
      return place;
    }
    Expr base = withIndices(place.operands().get(0), replace);
    return place instanceof Expr.Index index
        ? new Expr.Index(base, replace.apply(index.index()), Span.NONE)
        : place.withOperands(List.of(base));
  }

  /** The same member at any index, constant or not. */
  Accumulator everySlot() {
    return new Accumulator(withIndices(shape, index -> HOLE), monoid);
  }

  /** All the indices on the way to a place, outermost first. */
  static List<Expr> indicesOf(Expr place) {
    List<Expr> indices = new ArrayList<>();
    withIndices(
        place,
        index -> {
          indices.add(index);
          return index;
        });
    return indices;
  }

  /** The slot at some indices. */
  Expr place(List<Expr> indices) {
    int[] next = {0};
    return withIndices(shape, index -> index.equals(HOLE) ? indices.get(next[0]++) : index);
  }

  /** The length of each array that is not indexed by a constant, outermost first. */
  List<Expr> bounds(ShaderInterface shader) {
    List<Expr> bounds = new ArrayList<>();
    Exprs.walk(
        shape,
        part -> {
          if (part instanceof Expr.Index index && index.index().equals(HOLE)) {
            bounds.add(UpdateMarking.exactLength(Exprs.bound(index), shader));
          }
        });
    return bounds;
  }

  /** The parameters of a function that takes a step's arguments. */
  List<Variable> parameters(ShaderInterface shader) {
    List<Variable> parameters =
        Lists.map(bounds(shader), bound -> new Variable("i", Scalar.INT, Variable.Kind.PARAMETER));
    return Rewrites.concat(
        parameters, List.of(new Variable("amount", monoid.type(), Variable.Kind.PARAMETER)));
  }

  /** The number of the slot at some indices, from zero. */
  Expr key(List<Expr> indices, ShaderInterface shader) {
    List<Expr> bounds = bounds(shader);
    Expr key = bounds.isEmpty() ? Exprs.of(0) : indices.get(0);
    for (int i = 1; i < bounds.size(); i++) {
      key = binary(ADD, binary(MULTIPLY, key, bounds.get(i)), indices.get(i));
    }
    return key;
  }

  /** The reverse of {@link #key}. */
  List<Expr> indices(Expr key, ShaderInterface shader) {
    List<Expr> bounds = bounds(shader);
    List<Expr> indices = new ArrayList<>();
    Expr rest = Exprs.convert(Scalar.UINT, key);
    for (int i = bounds.size() - 1; i >= 0; i--) {
      Expr bound = Exprs.convert(Scalar.UINT, bounds.get(i));
      indices.add(
          0, Exprs.convert(Scalar.INT, i == 0 ? rest : binary(Operator.REMAINDER, rest, bound)));
      rest = binary(Operator.DIVIDE, rest, bound);
    }
    return indices;
  }

  /** A name for what belongs to it, such as {@code counts_add}. */
  String name() {
    StringBuilder name = new StringBuilder();
    Exprs.walk(
        shape,
        part -> {
          if (part instanceof Expr.Read read) {
            name.append(read.variable().name()).append('_');
          } else if (part instanceof Expr.Field field) {
            name.append(field.member().name()).append('_');
          } else if (part instanceof Expr.Swizzle swizzle) {
            name.append(swizzle.components()).append('_');
          }
        });
    return name.append(monoid.combiner().name().toLowerCase(Locale.ROOT)).toString();
  }
}
