package dev.shadegrown.processor.analyse.access;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.analyse.ArrayAddressing;
import dev.shadegrown.processor.analyse.Spans;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The code of one item, with its accesses to buffers. Its expressions carry no positions, so two
 * that are written alike are equal.
 */
public final class ItemCode {
  /** In expression nodes. A longer definition is not substituted, which bounds their growth. */
  private static final int MAX_DEFINITION = 64;

  /** Deeper arithmetic is one term. */
  private static final int MAX_DEPTH = 24;

  final Terms terms = new Terms();

  private final List<Stmt> body;
  private final List<Variable> axes;
  private List<Variable> tileAxes;
  private final List<Expr> sides;
  private final ArrayAddressing arrays;
  private final Set<Variable> written = new LinkedHashSet<>();

  /** What may have another value later in the same iteration. */
  private final Set<Variable> unstable = new HashSet<>();

  private final Map<Variable, Expr> definitions = new HashMap<>();
  private final Map<Label, CountedLoop> counted = new LinkedHashMap<>();
  private final List<ElementAccess> accesses = new ArrayList<>();

  /**
   * Analyses a body.
   *
   * @param axes the item's coordinates, which the body reads and does not declare
   * @param sides if the entry has one index and divides it into axes, the extents of all but the
   *     last
   */
  public ItemCode(List<Stmt> body, List<Variable> axes, List<Expr> sides, ArrayAddressing arrays) {
    this.body = body;
    this.axes = axes;
    tileAxes = axes;
    this.sides = sides;
    this.arrays = arrays;
    unstable.addAll(Stmts.changed(body));
    for (Variable variable : Stmts.changed(body)) {
      if (!variable.local()) {
        written.add(variable);
      }
    }
    read(body, List.of());
  }

  public ItemCode withBody(List<Stmt> other) {
    ItemCode code = with(other, axes, sides);
    code.tileAxes = tileAxes;
    return code;
  }

  /** The same code, with its axes in another order. */
  public ItemCode withAxes(List<Variable> order) {
    ItemCode code = withBody(body);
    code.tileAxes = order;
    return code;
  }

  ItemCode with(List<Stmt> other, List<Variable> otherAxes, List<Expr> otherSides) {
    return new ItemCode(other, otherAxes, otherSides, arrays);
  }

  public List<Stmt> body() {
    return body;
  }

  /** A workgroup's items differ along the first two. */
  public List<Variable> axes() {
    return tileAxes;
  }

  /** The axes in the order of a dispatch's counts. */
  public List<Variable> dispatchAxes() {
    return axes;
  }

  public List<Expr> sides() {
    return sides;
  }

  /** The least and the greatest length that a row can have, as a vector. */
  public Expr rowLengths(Expr row) {
    return arrays.rowLengths(row).read();
  }

  /** The buffers that it stores to. */
  public Set<Variable> written() {
    return written;
  }

  public List<ElementAccess> accesses() {
    return accesses;
  }

  public List<ElementAccess> accessesTo(Variable array) {
    return Lists.filter(accesses, access -> access.array().equals(array));
  }

  public @Nullable CountedLoop counted(Stmt statement) {
    return statement instanceof Stmt.Loop loop ? counted.get(loop.label()) : null;
  }

  /** An expression in which each local that only names a formula is replaced by that formula. */
  public Expr resolve(Expr expr) {
    return new Rewriter(definitions).expression(expr);
  }

  /** The value of an integer expression. Only those of one code can be compared. */
  public Polynomial polynomial(Expr expr) {
    return Polynomial.of(term(expr), terms);
  }

  /** Whether a step of a counter takes an access to where a neighbour along an axis was. */
  public boolean slides(ElementAccess access, Variable counter, Variable axis) {
    return Lists.any(
        Exprs.indices(access.resolved()),
        index ->
            Exprs.any(
                index,
                part -> {
                  Polynomial value = part.type() == Scalar.INT ? polynomial(part) : Polynomial.ZERO;
                  Polynomial step = value.stride(counter);
                  Polynomial stride = value.stride(axis);
                  return step != null
                      && stride != null
                      && !step.equals(Polynomial.ZERO)
                      && step.magnitude().equals(stride.magnitude());
                }));
  }

  /** How many iterations a loop has, unless that is negative or a bound wraps. */
  public Expr trips(CountedLoop loop) {
    return polynomial(loop.end()).minus(polynomial(loop.start())).toExpr();
  }

  Term term(Expr expr) {
    return term(resolve(expr), 0);
  }

  private Term term(Expr expr, int depth) {
    Integer literal = Exprs.intValue(expr);
    if (literal != null) {
      return terms.of(literal);
    } else if (expr instanceof Expr.Convert it && Exprs.word(it.operand().type())) {
      return term(it.operand(), depth);
    } else if (depth < MAX_DEPTH && expr instanceof Expr.Unary it && it.symbol() == '-') {
      return terms.binary(Operator.SUBTRACT, terms.of(0), term(it.operand(), depth + 1));
    } else if (depth < MAX_DEPTH && expr instanceof Expr.Binary it && isArithmetic(it)) {
      return terms.binary(it.op(), term(it.left(), depth + 1), term(it.right(), depth + 1));
    }
    Term.Variation variation = knownToHost(expr) ? Term.Variation.UNIFORM : Term.Variation.BY_ITEM;
    return terms.make(expr, List.of(), Scalar.INT, variation, expr);
  }

  private static boolean isArithmetic(Expr.Binary binary) {
    return switch (binary.op()) {
      case ADD, SUBTRACT, MULTIPLY, SHIFT_LEFT -> true;
      default -> binary.op().divides() && binary.type() == Scalar.INT;
    };
  }

  /** Whether the host can compute a resolved expression from a dispatch's numbers. */
  public static boolean knownToHost(Expr expr) {
    return dependsOnlyOn(expr, List.of());
  }

  /** Whether a resolved expression needs nothing but a dispatch's numbers and some variables. */
  public static boolean dependsOnlyOn(Expr expr, List<Variable> variables) {
    return !Exprs.any(expr, Expr.Call.class::isInstance)
        && !Exprs.dependsOn(
            expr,
            it ->
                it.kind() != Variable.Kind.PARAM
                    && it.kind() != Variable.Kind.OVERRIDE
                    && it.kind() != Variable.Kind.CONSTANT
                    && !variables.contains(it));
  }

  /** Whether an expression is a whole element of an array in a buffer, and no row. */
  public static boolean isElement(Expr expr) {
    Variable root = expr instanceof Expr.Index ? Exprs.root(expr) : null;
    if (root == null || root.kind() != Variable.Kind.BINDING) {
      return false;
    }
    Expr base = expr.operands().get(0);
    return root.type().openDepth() > 1 ? base.type().openDepth() == 1 : base instanceof Expr.Read;
  }

  /** In expression nodes. */
  public static int size(List<Stmt> statements) {
    int[] size = {0};
    Stmts.walkExpressions(statements, expr -> size[0]++);
    return size[0];
  }

  private void read(List<Stmt> statements, List<Stmt.Loop> loops) {
    for (Stmt statement : statements) {
      List<Stmt.Loop> inner = loops;
      if (statement instanceof Stmt.Loop loop) {
        inner = Rewrites.concat(loops, List.of(loop));
        CountedLoop count = CountedLoop.of(loop, written);
        if (count != null) {
          counted.put(loop.label(), count);
          unstable.remove(count.counter());
        }
      } else if (statement instanceof Stmt.Declare declare) {
        define(declare);
      }
      for (List<Stmt> block : statement.blocks()) {
        read(block, inner);
      }
      Expr place = statement instanceof Stmt.Assign assign ? assign.place() : null;
      List<Expr> expressions = statement.expressions();
      for (int i = 0; i < expressions.size(); i++) {
        note(expressions.get(i), i == 0 && place != null, inner, Spans.of(statement, Span.NONE));
      }
    }
  }

  private void define(Stmt.Declare declare) {
    if (declare.variable().kind() != Variable.Kind.LET) {
      return;
    }
    Expr value = resolve(declare.value());
    if (!Exprs.dependsOn(value, unstable::contains)
        && !Exprs.any(value, Exprs::effects)
        && size(List.of(new Stmt.Evaluate(value, Span.NONE))) <= MAX_DEFINITION) {
      definitions.put(declare.variable(), value);
    }
  }

  private Expr position(Expr.Index access) {
    Expr index = Exprs.convert(Scalar.INT, access.index());
    if (!(access.base() instanceof Expr.Index row)) {
      return index;
    }
    Expr longest = Exprs.component(rowLengths(row), 1);
    return Exprs.sum(Exprs.binary(Operator.MULTIPLY, position(row), longest), index);
  }

  private void note(Expr expr, boolean stores, List<Stmt.Loop> loops, Span span) {
    if (expr instanceof Expr.Index element && isElement(element)) {
      Expr.Index resolved = (Expr.Index) resolve(element);
      Polynomial index = polynomial(position(resolved));
      Variable array = requireNonNull(Exprs.root(element));
      accesses.add(new ElementAccess(array, element, resolved, index, stores, loops, span));
    }
    for (Expr operand : expr.operands()) {
      note(operand, false, loops, span);
    }
  }
}
