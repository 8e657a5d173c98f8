package dev.shadegrown.processor.lower.check;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Site;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.Generated;
import java.util.List;

/**
 * Finds out whether the driver cut a loop short. Old versions of lavapipe give an invocation 65,535
 * turns for all its loops together, and after those leave every loop at the end of its first turn.
 * So a last loop of two turns shows whether any were left.
 */
final class LoopLimit {
  private static final String MESSAGE =
      "this version of Mesa's lavapipe driver ends a shader's loops after 65,535 turns in all, and"
          + " this work needs more; install Mesa 26 or later, or run it on a GPU";

  private LoopLimit() {}

  /** The function that an entry calls last. Any other failure may be due to a loop that was cut. */
  static Function check(Program.Entry entry, FailureReporting failures, Generated generated) {
    Variable turns = new Variable("turns", Scalar.UINT, Variable.Kind.VAR);
    Expr two = Exprs.unsigned(2);
    // Two or three: a constant would let the driver unroll the loop.
    Expr parity =
        Exprs.binary(Operator.AND, requireNonNull(generated.dispatch()).read(), Exprs.unsigned(1));
    Expr next = Exprs.binary(Operator.ADD, turns.read(), Exprs.unsigned(1));
    Site site =
        new Site(
            UnsupportedOperationException.class.getName(),
            MESSAGE,
            List.of(),
            entry.signature().span());
    return new Function(
        new Signature("checkLoopLimit", List.of(), Scalar.VOID, true, "", Span.NONE),
        List.of(
            new Stmt.Declare(turns, Exprs.unsigned(0), Span.NONE),
            new Stmt.Loop(
                new Label("canary"),
                List.of(),
                Exprs.TRUE,
                List.of(new Stmt.Assign(turns.read(), next, Span.NONE)),
                List.of(),
                Exprs.binary(Operator.LESS, turns.read(), Exprs.binary(Operator.ADD, two, parity)),
                Span.NONE),
            Rewrites.when(
                Exprs.binary(Operator.LESS, turns.read(), two), failures.overrule(site))));
  }
}
