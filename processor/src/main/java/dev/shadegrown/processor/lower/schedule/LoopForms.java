package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.let;
import static dev.shadegrown.processor.lower.schedule.Emit.minus;
import static dev.shadegrown.processor.lower.schedule.Emit.plus;
import static dev.shadegrown.processor.lower.schedule.Emit.set;

import dev.shadegrown.processor.analyse.access.CountedLoop;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Gives a loop that counts by one the form of a {@link CountedLoop}: it has a counter of its own,
 * which goes up, and its bounds get names ahead of it.
 */
final class LoopForms {
  private LoopForms() {}

  /** {@code varies} says of a bound whether anything but a local may change its value. */
  static List<Stmt> lower(List<Stmt> body, Predicate<Expr> varies) {
    List<Stmt> out = new ArrayList<>();
    for (Stmt statement : body) {
      Stmt inner = Stmts.mapBlocks(statement, block -> lower(block, varies));
      out.addAll(inner instanceof Stmt.Loop loop ? lower(loop, out, varies) : List.of(inner));
    }
    return out;
  }

  private static List<Stmt> lower(Stmt.Loop loop, List<Stmt> before, Predicate<Expr> varies) {
    List<Stmt> turn = Rewrites.concat(loop.body(), loop.update());
    if (!(loop.condition() instanceof Expr.Binary test
        && test.left() instanceof Expr.Read counter
        && counter.variable().local()
        && counter.type() == Scalar.INT
        && loop.repeat().equals(Exprs.TRUE)
        && !turn.isEmpty()
        && turn.get(turn.size() - 1) instanceof Stmt.Assign update
        && update.place().equals(counter)
        && update.value() instanceof Expr.Binary next
        && next.operands().equals(List.of(counter, Exprs.of(1)))
        && approaches(next.op(), test.op()))) {
      return List.of(loop);
    }
    List<Stmt> body = turn.subList(0, turn.size() - 1);
    Set<Variable> changed = Stmts.changed(body);
    if (!changed.add(counter.variable())
        || CountedLoop.jumpsOut(body)
        || Exprs.dependsOn(test.right(), changed::contains)
        || varies.test(test.right())) {
      return List.of(loop);
    }
    List<Stmt> out = new ArrayList<>(loop.init());
    Stmt.Declare own =
        !out.isEmpty()
                && out.get(out.size() - 1) instanceof Stmt.Declare last
                && last.variable().equals(counter.variable())
            ? (Stmt.Declare) out.remove(out.size() - 1)
            : null;
    UnaryOperator<Expr> rising = next.op() == Operator.ADD ? it -> it : LoopForms::mirrored;
    Expr start =
        rising.apply(
            let("start", own == null ? valueBefore(counter, before, out) : own.value(), out));
    Expr end = rising.apply(let("end", test.right(), out));
    end = test.op() == Operator.LESS || test.op() == Operator.GREATER ? end : plus(end, 1);
    Variable up = new Variable(counter.variable().name(), Scalar.INT, Variable.Kind.VAR);
    body = new Rewriter(Map.of(counter.variable(), rising.apply(up.read()))).statements(body);
    out.add(CountedLoop.write(loop, up, start, end, body));
    if (own == null) {
      out.add(set(counter, rising.apply(Builtins.max(start, end))));
    }
    return out;
  }

  /** What the statement just ahead of a loop sets its counter to; else the counter. */
  private static Expr valueBefore(Expr.Read counter, List<Stmt> before, List<Stmt> init) {
    List<Stmt> all = init.isEmpty() ? before : init;
    Stmt last = all.isEmpty() ? null : all.get(all.size() - 1);
    Expr value = counter;
    if (last instanceof Stmt.Declare it && it.variable().equals(counter.variable())) {
      value = it.value();
    } else if (last instanceof Stmt.Assign it && it.place().equals(counter)) {
      value = it.value();
    }
    return Exprs.any(value, it -> it.equals(counter) || Exprs.effects(it)) ? counter : value;
  }

  private static boolean approaches(Operator step, Operator test) {
    return switch (test) {
      case LESS, LESS_EQUAL -> step == Operator.ADD;
      case GREATER, GREATER_EQUAL -> step == Operator.SUBTRACT;
      default -> false;
    };
  }

  /** Turns the order of all {@code int}s round, and never wraps. */
  private static Expr mirrored(Expr value) {
    return minus(Exprs.of(-1), value);
  }
}
