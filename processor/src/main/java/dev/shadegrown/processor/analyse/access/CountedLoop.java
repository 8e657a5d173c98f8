package dev.shadegrown.processor.analyse.access;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A loop whose counter goes up by one from {@code start} to just below {@code end}, and that no
 * jump leaves. Both bounds keep their values while it runs.
 */
public record CountedLoop(Stmt.Loop loop, Variable counter, Expr start, Expr end) {
  /** Null for any other loop; {@code written} are the buffers that the entry changes. */
  public static @Nullable CountedLoop of(Stmt.Loop loop, Set<Variable> written) {
    if (!(loop.init().size() == 1
        && loop.init().get(0) instanceof Stmt.Declare first
        && first.variable().type() == Scalar.INT
        && loop.repeat().equals(Exprs.TRUE)
        && loop.condition() instanceof Expr.Binary test
        && test.op() == Operator.LESS
        && test.left().equals(first.variable().read())
        && loop.update().size() == 1
        && loop.update().get(0) instanceof Stmt.Assign update
        && update.place().equals(test.left())
        && update.value().equals(Exprs.binary(Operator.ADD, test.left(), Exprs.of(1))))) {
      return null;
    }
    Set<Variable> changed = Stmts.changed(loop.body());
    if (!changed.add(first.variable()) || jumpsOut(loop.body())) {
      return null;
    }
    changed.addAll(written);
    if (Exprs.dependsOn(test.right(), changed::contains)) {
      return null;
    }
    return new CountedLoop(loop, first.variable(), first.value(), test.right());
  }

  /** A counted loop that takes another's place. */
  public static Stmt.Loop write(
      Stmt.Loop like, Variable counter, Expr start, Expr end, List<Stmt> body) {
    Expr at = counter.read();
    return new Stmt.Loop(
        like.label(),
        List.of(new Stmt.Declare(counter, start, Span.NONE)),
        Exprs.binary(Operator.LESS, at, end),
        body,
        List.of(new Stmt.Assign(at, Exprs.binary(Operator.ADD, at, Exprs.of(1)), Span.NONE)),
        Exprs.TRUE,
        like.span());
  }

  /** Whether a jump in these statements goes to a place outside them. */
  public static boolean jumpsOut(List<Stmt> statements) {
    Set<Label> inside = new HashSet<>();
    return Stmts.any(
        statements,
        statement -> {
          if (statement instanceof Stmt.Loop loop) {
            inside.add(loop.label());
          } else if (statement instanceof Stmt.Switch choice) {
            inside.add(choice.label());
          } else if (statement instanceof Stmt.Block block) {
            inside.add(block.label());
          }
          return statement instanceof Stmt.Return
              || (statement instanceof Stmt.Break exit && !inside.contains(exit.target()))
              || (statement instanceof Stmt.Continue next && !inside.contains(next.target()));
        });
  }
}
