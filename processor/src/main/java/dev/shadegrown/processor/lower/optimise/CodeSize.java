package dev.shadegrown.processor.lower.optimise;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.WideOperation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Measures code in expression nodes, with calls inlined, up to just past a limit. */
final class CodeSize {
  private final long limit;
  private final Map<Signature, Long> functions = new HashMap<>();

  CodeSize(long limit) {
    this.limit = limit;
  }

  /** Notes a function's size, for those that call it. */
  void add(Signature function, List<Stmt> body) {
    functions.put(function, of(body));
  }

  /** A loop inside makes it too large: its own cost hides that of any loop around it. */
  long of(List<Stmt> statements) {
    long[] size = {Stmts.any(statements, Stmt.Loop.class::isInstance) ? limit : 1};
    Stmts.walkExpressions(
        statements,
        expr ->
            size[0] +=
                expr instanceof Expr.Call call
                    ? functions.getOrDefault(call.callee(), 1L)
                    : WideOperation.size(expr));
    return Math.min(size[0], limit + 1);
  }
}
