package dev.shadegrown.processor.analyse.range;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A variable that only a loop's update changes, in one direction, towards the bound of its test.
 *
 * @param rises whether it goes up
 */
public record LoopCounter(Variable variable, boolean rises) {
  /** The loop's counter, if it has one and so is sure to end. */
  public static @Nullable LoopCounter of(
      Stmt.Loop loop, Set<Variable> assignedInBody, RangeFacts facts) {
    Expr test = loop.condition();
    while (test instanceof Expr.Binary both && both.op() == Operator.LOGICAL_AND) {
      test = both.left();
    }
    if (!(test instanceof Expr.Binary comparison
        && comparison.left() instanceof Expr.Read counter
        && counter.type() == Type.Scalar.INT
        && loop.update().size() == 1
        && loop.update().get(0) instanceof Stmt.Assign update
        && update.place().equals(counter)
        && update.value() instanceof Expr.Binary change
        && change.left().equals(counter)
        && !assignedInBody.contains(counter.variable()))) {
      return null;
    }
    Predicate<Variable> changes =
        it -> it.equals(counter.variable()) || assignedInBody.contains(it);
    if (Exprs.dependsOn(comparison.right(), changes) || Exprs.dependsOn(change.right(), changes)) {
      return null;
    }
    Interval start = facts.range(counter);
    Interval step = facts.range(change.right());
    Interval bound = facts.range(comparison.right());
    boolean up = comparison.op() == Operator.LESS || comparison.op() == Operator.LESS_EQUAL;
    boolean down = comparison.op() == Operator.GREATER || comparison.op() == Operator.GREATER_EQUAL;
    long last =
        up
            ? bound.max() - (comparison.op() == Operator.LESS ? 1 : 0)
            : bound.min() + (comparison.op() == Operator.GREATER ? 1 : 0);
    // The last value that passes the test must not wrap when it is stepped.
    boolean safe =
        step.min() > 0 && !Interval.of(last).apply(change.op().onRanges(false), step).any();
    boolean rises =
        up
            && safe
            && switch (change.op()) {
              case ADD -> true;
              case MULTIPLY -> start.min() > 0 && step.min() > 1;
              case SHIFT_LEFT -> start.min() > 0;
              default -> false;
            };
    boolean falls =
        down
            && safe
            && switch (change.op()) {
              case SUBTRACT -> true;
              case DIVIDE -> last > 0 && step.min() > 1;
              case SHIFT_RIGHT -> last > 0 && step.max() < 32;
              default -> false;
            };
    return rises || falls ? new LoopCounter(counter.variable(), rises) : null;
  }

  /** What holds of the counter in every iteration, given its range at the start. */
  public Interval from(Interval start) {
    return rises
        ? new Interval(start.min(), Integer.MAX_VALUE)
        : new Interval(Integer.MIN_VALUE, start.max());
  }

  /**
   * The elements that a counted loop touches in every iteration, at its counter, up to a plain
   * bound.
   */
  public static List<Expr.Index> indexedByCounter(Stmt.Loop loop) {
    List<Expr.Index> found = new ArrayList<>();
    boolean leaves =
        Stmts.any(
            loop.body(),
            statement ->
                statement instanceof Stmt.Break
                    || statement instanceof Stmt.Continue
                    || statement instanceof Stmt.Return);
    if (!leaves
        && loop.condition() instanceof Expr.Binary test
        && test.op() == Operator.LESS
        && !Exprs.any(test.right(), part -> part instanceof Expr.Call || part instanceof Expr.Index)
        && ((Expr.Binary) ((Stmt.Assign) loop.update().get(0)).value())
            .right()
            .equals(Exprs.of(1))) {
      loop.body().stream()
          .filter(statement -> !(statement instanceof Stmt.Loop))
          .forEach(
              statement ->
                  statement
                      .expressions()
                      .forEach(expr -> indexedByCounter(expr, test.left(), found)));
    }
    return found;
  }

  private static void indexedByCounter(Expr expr, Expr counter, List<Expr.Index> found) {
    if (expr instanceof Expr.Index access
        && access.base() instanceof Expr.Read
        && access.index().equals(counter)) {
      found.add(access);
    }
    boolean lazy =
        expr instanceof Expr.Select
            || (expr instanceof Expr.Binary binary && binary.op().logical());
    expr.operands().stream()
        .limit(lazy ? 1 : Long.MAX_VALUE)
        .forEach(operand -> indexedByCounter(operand, counter, found));
  }
}
