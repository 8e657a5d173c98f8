package dev.shadegrown.processor.lower.structure;

import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Stmt;
import java.util.List;

/** Drops the arithmetic that gives an atomic addition's new value, where nothing reads it. */
final class UnusedAtomicResults {
  private UnusedAtomicResults() {}

  static List<Stmt> simplify(Stmt statement) {
    if (!(statement instanceof Stmt.Evaluate evaluate
        && evaluate.call() instanceof Expr.Apply apply)) {
      return List.of(statement);
    }
    Expr delta =
        switch (apply.builtin().operation()) {
          case ATOMIC_ADD_AND_GET -> apply.operands().get(1);
          case ATOMIC_INCREMENT_AND_GET -> Exprs.of(1);
          case ATOMIC_DECREMENT_AND_GET -> Exprs.of(-1);
          default -> null;
        };
    if (delta == null) {
      return List.of(statement);
    }
    List<Expr> operands = List.of(apply.operands().get(0), delta);
    Expr add = new Expr.Apply(Builtins.ATOMIC_ADD, operands, apply.type(), apply.span());
    return List.of(new Stmt.Evaluate(add, evaluate.span()));
  }
}
