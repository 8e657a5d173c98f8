package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.plus;
import static dev.shadegrown.processor.lower.schedule.Emit.times;

import dev.shadegrown.processor.analyse.item.ItemCode;
import dev.shadegrown.processor.analyse.item.Polynomial;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives two axes to an entry that takes its one index apart, as in {@code i / n, i % n}. */
final class FlatIndex {
  private final ItemCode code;
  private final Expr index;
  private final Variable column = new Variable("column", Scalar.INT, Variable.Kind.LET);
  private final Variable row = new Variable("row", Scalar.INT, Variable.Kind.LET);

  private FlatIndex(ItemCode code) {
    this.code = code;
    index = code.axes().get(0).read();
  }

  /** Any other code is returned as it is. */
  static ItemCode split(ItemCode code) {
    if (code.axes().size() > 1) {
      return code;
    }
    FlatIndex pass = new FlatIndex(code);
    List<Expr> widths = new ArrayList<>();
    Stmts.walkExpressions(
        code.body(),
        expr -> {
          Expr divisor = pass.divisorOfIndex(expr);
          if (divisor != null && ItemCode.knownToHost(divisor)) {
            widths.add(divisor);
          }
        });
    if (widths.isEmpty()) {
      return code;
    }
    // Of i / (w * h) and i % w, the second names a row.
    return pass.split(
        Collections.min(widths, Comparator.comparingInt(it -> Polynomial.of(it).degree())));
  }

  private ItemCode split(Expr width) {
    List<Stmt> body = Stmts.mapExpressions(code.body(), expr -> rewrite(expr, width));
    ItemCode split = code.with(body, List.of(column, row), List.of(width));
    // A column may also be written i - row * n.
    Polynomial plain = Polynomial.of(column.read());
    return split.withBody(
        Stmts.mapExpressions(
            body,
            expr ->
                expr.type() == Scalar.INT && Polynomial.of(split.resolve(expr)).equals(plain)
                    ? column.read()
                    : expr));
  }

  private Expr rewrite(Expr expr, Expr width) {
    if (width.equals(divisorOfIndex(expr))) {
      return (((Expr.Binary) expr).op() == Operator.DIVIDE ? row : column).read();
    }
    return expr.equals(index)
        ? plus(times(row.read(), width), column.read())
        : Exprs.mapOperands(expr, operand -> rewrite(operand, width));
  }

  private @Nullable Expr divisorOfIndex(Expr expr) {
    return expr instanceof Expr.Binary binary
            && binary.op().divides()
            && binary.type() == Scalar.INT
            && code.resolve(binary.left()).equals(index)
        ? code.resolve(binary.right())
        : null;
  }
}
