package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.minus;
import static dev.shadegrown.processor.lower.schedule.Emit.plus;
import static dev.shadegrown.processor.lower.schedule.Emit.quotient;
import static dev.shadegrown.processor.lower.schedule.Emit.times;

import dev.shadegrown.processor.analyse.access.CountedLoop;
import dev.shadegrown.processor.analyse.access.ItemCode;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Makes a {@link CountedLoop} of one that goes up in longer steps, as down a column. */
final class StridedLoops {
  /** What a dispatch must show not to be negative, so that no counter wraps or stands still. */
  final List<Expr> natural = new ArrayList<>();

  ItemCode lower(ItemCode code) {
    List<Stmt> body =
        Stmts.flatMap(
            code.body(), it -> List.of(it instanceof Stmt.Loop loop ? lower(loop, code) : it));
    return natural.isEmpty() ? code : code.withBody(body);
  }

  private Stmt lower(Stmt.Loop loop, ItemCode code) {
    if (!(code.counted(loop) == null
        && loop.init().size() == 1
        && loop.init().get(0) instanceof Stmt.Declare first
        && first.variable().type() == Scalar.INT
        && loop.condition() instanceof Expr.Binary test
        && test.op() == Operator.LESS
        && test.left().equals(first.variable().read())
        && loop.repeat().equals(Exprs.TRUE)
        && loop.update().size() == 1
        && loop.update().get(0) instanceof Stmt.Assign update
        && update.place().equals(test.left())
        && update.value() instanceof Expr.Binary next
        && next.op() == Operator.ADD
        && next.left().equals(test.left()))) {
      return loop;
    }
    Expr start = code.resolve(first.value());
    Expr end = code.resolve(test.right());
    Expr step = code.resolve(next.right());
    if (!Lists.all(List.of(start, end, step), it -> ItemCode.dependsOnlyOn(it, code.axes()))
        || Stmts.changed(loop.body()).contains(first.variable())
        || CountedLoop.jumpsOut(loop.body())) {
      return loop;
    }
    Expr past = plus(end, plus(step, -1));
    natural.addAll(List.of(start, end, step, plus(step, -1), past));
    Variable turn = new Variable("turn", Scalar.INT, Variable.Kind.VAR);
    Rewriter counter =
        new Rewriter(Map.of(first.variable(), plus(start, times(turn.read(), step))));
    Expr turns = quotient(minus(past, start), step);
    return CountedLoop.write(loop, turn, Exprs.of(0), turns, counter.statements(loop.body()));
  }
}
