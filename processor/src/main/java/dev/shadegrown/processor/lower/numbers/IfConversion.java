package dev.shadegrown.processor.lower.numbers;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.WideOperation;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes the branches out of the library's short functions. SwiftShader, on which browsers run
 * without a GPU, takes time exponential in the branches of a loop's body, and each operation on
 * doubles would bring several.
 */
final class IfConversion {
  private final Map<Signature, Function> functions;

  private IfConversion(Map<Signature, Function> functions) {
    this.functions = functions;
  }

  /** Evaluates both sides of each {@code &&} and {@code ||}. */
  static List<Stmt> eagerLogic(List<Stmt> body) {
    return Rewrites.bottomUp(
        body,
        expr ->
            expr instanceof Expr.Binary test && test.op().logical()
                ? Exprs.binary(
                    test.op() == Operator.LOGICAL_AND ? Operator.AND : Operator.OR,
                    test.left(),
                    test.right())
                : expr);
  }

  /** Makes selections of the branches whose arms are short, and only set or return scalars. */
  static List<Stmt> flatten(List<Stmt> body, Map<Signature, Function> functions) {
    return Stmts.flatMap(body, new IfConversion(functions)::flatten);
  }

  private List<Stmt> flatten(Stmt statement) {
    if (!(statement instanceof Stmt.If branch
        && isShort(branch.then())
        && isShort(branch.otherwise()))) {
      return List.of(statement);
    }
    List<Stmt> steps = new ArrayList<>();
    Expr condition = Rewrites.hold("taken", branch.condition(), steps);
    Expr first = speculate(branch.then(), condition, steps);
    Expr second = speculate(branch.otherwise(), new Expr.Unary('!', condition), steps);
    if (first != null && second != null) {
      steps.add(new Stmt.Return(new Expr.Select(condition, first, second), branch.span()));
    }
    return (first == null) == (second == null) ? steps : List.of(statement);
  }

  /** Adds an arm's steps, which take effect only if it is taken, and gives what it returns. */
  private static @Nullable Expr speculate(List<Stmt> arm, Expr taken, List<Stmt> steps) {
    for (Stmt step : arm) {
      if (step instanceof Stmt.Return exit) {
        return Rewrites.hold("result", requireNonNull(exit.value()), steps);
      }
      steps.add(
          step instanceof Stmt.Assign assign
              ? new Stmt.Assign(
                  assign.place(),
                  new Expr.Select(taken, assign.value(), assign.place()),
                  assign.span())
              : step);
    }
    return null;
  }

  private boolean isShort(List<Stmt> arm) {
    return Lists.all(
        arm,
        step ->
            (step instanceof Stmt.Declare
                    || step instanceof Stmt.Assign
                    || step instanceof Stmt.Return)
                && Lists.all(
                    step.expressions(),
                    value ->
                        (step instanceof Stmt.Declare || value.type() instanceof Type.Scalar)
                            && !Exprs.any(value, this::isLong)));
  }

  private boolean isLong(Expr expr) {
    return WideOperation.isCostly(expr)
        || (expr instanceof Expr.Call call
            && Stmts.any(
                requireNonNull(functions.get(call.callee())).body(),
                step ->
                    step instanceof Stmt.Loop
                        || Lists.any(step.expressions(), value -> Exprs.any(value, this::isLong))));
  }
}
