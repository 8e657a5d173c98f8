package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.element;
import static dev.shadegrown.processor.lower.schedule.Emit.less;
import static dev.shadegrown.processor.lower.schedule.Emit.set;
import static dev.shadegrown.processor.lower.schedule.Emit.unsigned;
import static dev.shadegrown.processor.lower.schedule.Emit.var;

import dev.shadegrown.processor.analyse.item.Access;
import dev.shadegrown.processor.analyse.item.Footprint;
import dev.shadegrown.processor.analyse.item.ItemCode;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps an item's own element in a local, as {@code c[i]} in {@code c[i] += a[k] * b[k]}. It also
 * requires every array that is both read and written to be divided among the items, since schedules
 * use no atomics.
 */
final class SlotPromotion {
  private SlotPromotion() {}

  static ItemCode promote(ItemCode code, Conditions conditions) {
    List<Stmt> body = code.body();
    for (Variable array : code.written()) {
      List<Access> accesses = code.accessesTo(array);
      boolean read = !Lists.all(accesses, Access::stores);
      Footprint footprint = Footprint.of(code, array);
      if (footprint == null) {
        if (read) {
          throw new Obstacle(
              accesses.get(0).span(),
              array.name() + " is read and written, at elements that may not be the item's own");
        }
      } else if (footprint.counters() == 0
          && (read || Lists.any(accesses, access -> !access.loops().isEmpty()))) {
        conditions.disjoint(footprint);
        body = promote(body, array, accesses.get(0).index().toExpr());
      } else if (read) {
        conditions.disjoint(footprint);
      }
    }
    return code.withBody(body);
  }

  private static List<Stmt> promote(List<Stmt> body, Variable array, Expr index) {
    List<Stmt> users = Lists.filter(body, statement -> touches(List.of(statement), array));
    if (users.size() == 1
        && users.get(0) instanceof Stmt.If branch
        && Stmts.any(users, Stmt.Loop.class::isInstance)
        && !Exprs.any(branch.condition(), expr -> isElement(expr, array))) {
      // Inside the branch, the local's updates need no test of the item.
      Stmt inside =
          Stmts.mapBlocks(branch, arm -> touches(arm, array) ? promote(arm, array, index) : arm);
      List<Stmt> result = new ArrayList<>(body);
      result.set(body.indexOf(branch), inside);
      return result;
    }
    int first = body.indexOf(users.get(0));
    List<Stmt> result = new ArrayList<>(body.subList(0, first));
    Expr slot = element(array.read(), index);
    Expr local = var(array.name(), slot, result);
    result.addAll(
        Rewrites.bottomUp(
            body.subList(first, body.size()), expr -> isElement(expr, array) ? local : expr));
    // An item that never reaches its element may have none.
    Expr exists = less(unsigned(index), unsigned(new Expr.Length(array.read())));
    result.add(Rewrites.when(exists, set(slot, local)));
    return result;
  }

  private static boolean touches(List<Stmt> statements, Variable array) {
    return Stmts.anyExpression(statements, expr -> isElement(expr, array));
  }

  private static boolean isElement(Expr expr, Variable array) {
    return expr instanceof Expr.Index access && access.base().equals(array.read());
  }
}
