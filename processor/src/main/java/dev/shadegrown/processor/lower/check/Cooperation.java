package dev.shadegrown.processor.lower.check;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the code in which one invocation's failure can hold up or mislead another. */
final class Cooperation {
  private Cooperation() {}

  /** Whether invocations pass values to each other, or may wait in a loop on an atomic. */
  static boolean in(List<Function> reached) {
    return collective(reached)
        || (calls(reached, call -> call.builtin().has(Trait.READS_MEMORY))
            && calls(reached, call -> readsAtomic(call, Set.of()))
            && waits(reached));
  }

  /** Whether it has calls that all invocations must reach together. */
  static boolean collective(List<Function> reached) {
    return calls(
        reached, call -> call.builtin().has(Trait.BARRIER) || call.builtin().has(Trait.SUBGROUP));
  }

  private static boolean calls(List<Function> functions, Predicate<Expr.Apply> test) {
    return Lists.any(functions, function -> Lists.any(function.contents().builtins(), test));
  }

  private static boolean waits(List<Function> reached) {
    Set<Signature> readers = new HashSet<>();
    for (Function function : reached) {
      if (Stmts.any(
          function.body(),
          statement ->
              statement instanceof Stmt.Loop loop
                  && LoopExits.inSource(loop)
                  && readsAtomic(List.of(loop), readers))) {
        return true;
      }
      if (readsAtomic(function.body(), readers)) {
        readers.add(function.signature());
      }
    }
    return false;
  }

  private static boolean readsAtomic(List<Stmt> statements, Set<Signature> readers) {
    return Stmts.any(
        statements,
        statement ->
            Lists.any(
                // An update whose result is dropped tells the invocation nothing.
                statement instanceof Stmt.Evaluate evaluate && evaluate.call() instanceof Expr.Apply
                    ? evaluate.call().operands()
                    : statement.expressions(),
                whole -> Exprs.any(whole, expr -> readsAtomic(expr, readers))));
  }

  private static boolean readsAtomic(Expr expr, Set<Signature> readers) {
    return expr instanceof Expr.Call call
        ? readers.contains(call.callee())
        : expr instanceof Expr.Apply apply
            && !expr.operands().isEmpty()
            && expr.operands().get(0).type() instanceof Type.Atomic
            && !apply.span().equals(Span.NONE);
  }
}
