package dev.shadegrown.processor.analyse;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import java.util.HashSet;
import java.util.Set;

/** Finds the arrays whose mutable elements are replaced by new ones, and never changed. */
public final class ReplacedElements {
  private ReplacedElements() {}

  /** Those among the variables that some code writes. */
  public static Set<Variable> in(Reach reach) {
    Set<Variable> replaced = new HashSet<>();
    Set<Variable> changed = new HashSet<>();
    for (Function function : reach.functions()) {
      Stmts.walk(
          function.body(),
          statement -> {
            if (statement instanceof Stmt.Assign assign) {
              Expr place = assign.place();
              boolean whole =
                  place instanceof Expr.Index slot
                      && slot.base() instanceof Expr.Read
                      && slot.type().mutable();
              (whole ? replaced : changed).add(Exprs.root(place));
            }
          });
    }
    for (Expr.Apply call : reach.builtins()) {
      if (call.builtin().has(Trait.WRITES)) {
        changed.add(Exprs.root(call.operands().get(0)));
      }
    }
    replaced.removeAll(changed);
    return reach.raw() ? Set.of() : replaced;
  }
}
