package dev.shadegrown.processor.lower.schedule;

import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Turns {@code if (c) return; rest} into {@code if (c) {} else rest}, and so a {@code continue}.
 */
final class GuardClauses {
  private GuardClauses() {}

  /** Other jumps stay, as does a return with a value. */
  static List<Stmt> lower(List<Stmt> body) {
    List<Stmt> loopsDone = Stmts.flatMap(body, statement -> List.of(inLoop(statement)));
    return nest(loopsDone, jump -> jump instanceof Stmt.Return exit && exit.value() == null);
  }

  private static Stmt inLoop(Stmt statement) {
    if (!(statement instanceof Stmt.Loop loop)) {
      return statement;
    }
    List<Stmt> body =
        nest(
            loop.body(),
            jump -> jump instanceof Stmt.Continue next && next.target().equals(loop.label()));
    return loop.with(loop.expressions(), List.of(loop.init(), body, loop.update()));
  }

  /** Takes statements whose end is where the jump goes. */
  private static List<Stmt> nest(List<Stmt> statements, Predicate<Stmt> toEnd) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt statement : statements) {
      if (toEnd.test(statement)) {
        break;
      }
      List<Stmt> rest = statements.subList(result.size() + 1, statements.size());
      if (statement instanceof Stmt.If branch) {
        boolean first = ends(branch.then(), toEnd);
        boolean second = ends(branch.otherwise(), toEnd);
        if (first || second || rest.isEmpty()) {
          List<Stmt> then = Rewrites.concat(branch.then(), first ? List.of() : rest);
          List<Stmt> otherwise = Rewrites.concat(branch.otherwise(), second ? List.of() : rest);
          result.add(
              branch.with(
                  branch.expressions(), List.of(nest(then, toEnd), nest(otherwise, toEnd))));
          break;
        }
      }
      result.add(statement);
    }
    return result;
  }

  private static boolean ends(List<Stmt> statements, Predicate<Stmt> toEnd) {
    return !statements.isEmpty() && toEnd.test(statements.get(statements.size() - 1));
  }
}
