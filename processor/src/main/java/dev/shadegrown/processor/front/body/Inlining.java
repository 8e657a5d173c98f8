package dev.shadegrown.processor.front.body;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Functions that are so small that a person would have written their one expression in place. */
final class Inlining {
  private static final int MAX_PARTS = 8;

  private Inlining() {}

  /** The function's result in terms of the operands; null if it should stay a call. */
  static @Nullable Expr of(Frame f, Function function, Map<Variable, Expr> passed) {
    List<Stmt> body = function.body();
    if (body.size() != 1 || !(body.get(0) instanceof Stmt.Return exit) || exit.value() == null) {
      return null;
    }
    if (passed.isEmpty()) {
      return exit.value() instanceof Expr.Construct made && f.context.evaluator.isConstant(made)
          ? made
          : null;
    }
    List<Expr> parts = new ArrayList<>();
    Exprs.walk(exit.value(), parts::add);
    boolean plain = parts.size() <= MAX_PARTS && Lists.all(parts, Inlining::plain);
    boolean linear =
        Lists.all(
            passed.keySet(), parameter -> Collections.frequency(parts, parameter.read()) == 1);
    return function.signature().builtIn() && plain && linear
        ? substitute(f, exit.value(), passed)
        : null;
  }

  /** Whether a part is always evaluated, cannot fail, and folds when its operands are constants. */
  private static boolean plain(Expr part) {
    return part instanceof Expr.Binary binary
        ? !binary.op().divides()
            && !binary.op().logical()
            && (!binary.op().shift() || binary.right() instanceof Expr.Literal)
        : part instanceof Expr.Read
            || part instanceof Expr.Literal
            || part instanceof Expr.Convert
            || part instanceof Expr.Unary;
  }

  private static Expr substitute(Frame f, Expr expr, Map<Variable, Expr> passed) {
    return expr instanceof Expr.Read read
        ? passed.getOrDefault(read.variable(), expr)
        : f.fold(Exprs.mapOperands(expr, operand -> substitute(f, operand, passed)));
  }
}
