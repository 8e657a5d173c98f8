package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.minus;
import static dev.shadegrown.processor.lower.schedule.Emit.stores;

import dev.shadegrown.processor.analyse.access.CountedLoop;
import dev.shadegrown.processor.analyse.access.ItemCode;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Swaps the two loops over a stencil's window, so that the inner one runs along an invocation's
 * column of items. Once it is written out, those items load most of the same elements.
 */
final class LoopInterchange {
  private final ItemCode code;
  private final Variable axis;

  private LoopInterchange(ItemCode code, Variable axis) {
    this.code = code;
    this.axis = axis;
  }

  /** Takes the axis along which an invocation's items are neighbours. */
  static ItemCode lower(ItemCode code, Variable axis) {
    LoopInterchange pass = new LoopInterchange(code, axis);
    return code.withBody(Stmts.flatMap(code.body(), it -> List.of(pass.swap(it))));
  }

  private Stmt swap(Stmt statement) {
    CountedLoop outer = code.counted(statement);
    List<Stmt> body = outer == null ? List.of() : ((Stmt.Loop) statement).body();
    CountedLoop inner = onlyLoop(body);
    if (outer == null
        || inner == null
        || !Lists.all(List.of(outer, inner), this::hasFixedBounds)
        || Stmts.any(inner.loop().body(), it -> it instanceof Stmt.Loop || stores(it))
        || !Lists.any(
            code.accesses(), it -> it.isIn(inner.loop()) && code.slides(it, outer.counter(), axis))
        || !new Reductions(outer.loop()).commute()) {
      return statement;
    }
    List<Stmt> turn =
        Stmts.flatMap(body, it -> it instanceof Stmt.Loop loop ? loop.body() : List.of(it));
    return around(inner, List.of(around(outer, turn)));
  }

  /** The loop in which statements end, if all that leads to it is names and guards; else null. */
  private @Nullable CountedLoop onlyLoop(List<Stmt> statements) {
    if (statements.isEmpty()
        || !Lists.all(statements.subList(0, statements.size() - 1), LoopInterchange::isName)) {
      return null;
    }
    Stmt last = statements.get(statements.size() - 1);
    if (last instanceof Stmt.If guard && (guard.then().isEmpty() || guard.otherwise().isEmpty())) {
      return onlyLoop(Rewrites.concat(guard.then(), guard.otherwise()));
    }
    return code.counted(last);
  }

  private static boolean isName(Stmt statement) {
    return statement instanceof Stmt.Declare it
        && it.variable().kind() == Variable.Kind.LET
        && !Exprs.any(it.value(), Expr.Call.class::isInstance);
  }

  private boolean hasFixedBounds(CountedLoop loop) {
    return ItemCode.knownToHost(code.resolve(minus(loop.end(), loop.start())));
  }

  private Stmt around(CountedLoop loop, List<Stmt> body) {
    return CountedLoop.write(
        loop.loop(), loop.counter(), code.resolve(loop.start()), code.resolve(loop.end()), body);
  }
}
