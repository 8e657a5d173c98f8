package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.let;
import static dev.shadegrown.processor.lower.schedule.Emit.minus;
import static dev.shadegrown.processor.lower.schedule.Emit.plus;
import static dev.shadegrown.processor.lower.schedule.Emit.set;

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

/**
 * Gives a {@code for} loop the form of a {@link CountedLoop} where it can: its bounds get names
 * ahead of it, and one that counts down has a counter that goes up.
 */
final class LoopForms {
  private LoopForms() {}

  /** {@code varies} says of a part of a bound whether anything but a local may change its value. */
  static List<Stmt> lower(List<Stmt> body, Predicate<Expr> varies) {
    return Stmts.flatMap(
        body, it -> it instanceof Stmt.Loop loop ? lower(loop, varies) : List.of(it));
  }

  private static List<Stmt> lower(Stmt.Loop loop, Predicate<Expr> varies) {
    if (!(!loop.init().isEmpty()
        && loop.init().get(loop.init().size() - 1) instanceof Stmt.Declare first
        && first.variable().type() == Scalar.INT
        && loop.condition() instanceof Expr.Binary test
        && test.op().comparison()
        && test.left().equals(first.variable().read())
        && loop.update().size() == 1
        && loop.update().get(0) instanceof Stmt.Assign update
        && update.place().equals(test.left())
        && update.value() instanceof Expr.Binary next
        && next.operands().equals(List.of(test.left(), Exprs.of(1)))
        && loop.repeat().equals(Exprs.TRUE))) {
      return List.of(loop);
    }
    Set<Variable> changed = Stmts.changed(loop.body());
    if (!changed.add(first.variable())
        || Exprs.dependsOn(test.right(), changed::contains)
        || varies.test(test.right())) {
      return List.of(loop);
    }
    List<Stmt> out = new ArrayList<>(loop.init().subList(0, loop.init().size() - 1));
    Expr start = named("start", first.value(), out);
    Expr end = named("end", test.right(), out);
    Variable counter = first.variable();
    Operator op = test.op();
    List<Stmt> body = loop.body();
    if (next.op() == Operator.SUBTRACT
        && (op == Operator.GREATER || op == Operator.GREATER_EQUAL)) {
      counter = new Variable("up", Scalar.INT, Variable.Kind.VAR);
      start = mirrored(start);
      end = mirrored(end);
      op = op == Operator.GREATER ? Operator.LESS : Operator.LESS_EQUAL;
      body = new Rewriter(Map.of(first.variable(), mirrored(counter.read()))).statements(body);
    } else if (next.op() != Operator.ADD) {
      return List.of(loop);
    }
    out.add(
        new Stmt.Loop(
            loop.label(),
            List.of(new Stmt.Declare(counter, start, first.span())),
            Exprs.binary(op, counter.read(), end),
            body,
            List.of(set(counter.read(), plus(counter.read(), 1))),
            Exprs.TRUE,
            loop.span()));
    return out;
  }

  /** Turns the order of all {@code int}s round, and never wraps. */
  private static Expr mirrored(Expr value) {
    return minus(Exprs.of(-1), value);
  }

  private static Expr named(String name, Expr value, List<Stmt> out) {
    return Rewrites.trivial(value) ? value : let(name, value, out);
  }
}
