package dev.shadegrown.processor.lower.workaround;

import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.rewrite.Helpers;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.List;

/**
 * Ends a function with a {@code return} where a validator cannot see that the end is unreachable:
 * after a {@code throw}, after a flag's test, and in naga after any loop.
 */
public final class FinalReturn {
  private FinalReturn() {}

  public static List<Stmt> add(Function function) {
    Type result = function.signature().result();
    if (result == Type.Scalar.VOID || function.raw() != null || returns(function.body())) {
      return function.body();
    }
    return Rewrites.concat(function.body(), Helpers.returning(Exprs.zero(result)));
  }

  private static boolean returns(List<Stmt> statements) {
    Stmt last = statements.isEmpty() ? null : statements.get(statements.size() - 1);
    if (last instanceof Stmt.Switch choice) {
      return Lists.all(
          choice.blocks(), arm -> returns(arm) && !Rewrites.breaks(arm, choice.label()));
    }
    return last instanceof Stmt.If branch
        ? returns(branch.then()) && returns(branch.otherwise())
        : last instanceof Stmt.Return;
  }
}
