package dev.shadegrown.processor.analyse.access;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rewrites the code of an entry that takes its one index apart, in terms of {@link FlatAxes}. */
public final class FlatIndex {
  private final ItemCode code;
  private final FlatAxes flat;

  private FlatIndex(ItemCode code, FlatAxes flat) {
    this.code = code;
    this.flat = flat;
  }

  /** Any other code is returned as it is. */
  public static ItemCode split(ItemCode code) {
    List<Term> divisions = new ArrayList<>();
    Stmts.walkExpressions(
        code.axes().size() > 1 ? List.of() : code.body(),
        expr -> divisions.addAll(divides(expr) ? List.of(code.term(expr)) : List.of()));
    List<Variable> axes =
        Lists.map(
            List.of("column", "row", "layer"),
            it -> new Variable(it, Scalar.INT, Variable.Kind.LET));
    Term index = code.term(code.axes().get(0).read());
    FlatAxes flat =
        FlatAxes.of(code.terms, index, Lists.map(axes, it -> code.term(it.read())), divisions);
    if (flat == null) {
      return code;
    }
    ItemCode split =
        code.with(
            Stmts.mapExpressions(code.body(), new FlatIndex(code, flat)::rewrite),
            axes.subList(0, flat.sides.size() + 1),
            Lists.map(flat.sides, Terms::spell));
    // A column may also be written i - row * n.
    Map<Polynomial, Expr> plain = new HashMap<>();
    axes.forEach(axis -> plain.put(split.polynomial(axis.read()), axis.read()));
    return split.withBody(
        Rewrites.bottomUp(
            split.body(),
            expr ->
                expr.type() == Scalar.INT
                        && expr instanceof Expr.Binary it
                        && it.op() == Operator.SUBTRACT
                    ? plain.getOrDefault(split.polynomial(expr), expr)
                    : expr));
  }

  private Expr rewrite(Expr expr) {
    if (divides(expr) || expr.equals(code.axes().get(0).read())) {
      Expr value = Polynomial.of(flat.rewrite(code.term(expr)), code.terms).toExpr();
      if (!Exprs.any(value, code.axes().get(0).read()::equals)
          && (!divides(expr) || !FlatAxes.divides(flat.rewrite(code.term(expr))))) {
        return value;
      }
    }
    return Exprs.mapOperands(expr, this::rewrite);
  }

  private static boolean divides(Expr expr) {
    return expr instanceof Expr.Binary binary && binary.op().divides() && expr.type() == Scalar.INT;
  }
}
