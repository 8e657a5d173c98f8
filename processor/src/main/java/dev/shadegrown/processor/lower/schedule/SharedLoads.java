package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.declared;

import dev.shadegrown.processor.analyse.access.CountedLoop;
import dev.shadegrown.processor.analyse.access.ElementAccess;
import dev.shadegrown.processor.analyse.access.ItemCode;
import dev.shadegrown.processor.analyse.access.Variance;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The loads of an innermost uniform loop that several items of a tile have in common. They can be
 * done ahead, since their arrays are not written and their indices need nothing from the iteration
 * but its counter.
 *
 * @param staged those that are worth a copy in workgroup memory
 * @param direct the others, which each invocation does once for its items
 */
record SharedLoads(CountedLoop loop, List<ElementAccess> staged, List<ElementAccess> direct) {
  /** More would not fit in workgroup memory. */
  private static final int MAX_STAGED = 4;

  /** Those of each innermost uniform loop. */
  static List<SharedLoads> in(ItemCode code, Variance variance) {
    List<SharedLoads> found = new ArrayList<>();
    collect(code.body(), code, variance, found);
    return found;
  }

  /** The same loads, with none in workgroup memory. */
  SharedLoads unstaged() {
    return new SharedLoads(loop, List.of(), Rewrites.concat(staged, direct));
  }

  private static void collect(
      List<Stmt> statements, ItemCode code, Variance variance, List<SharedLoads> found) {
    for (Stmt statement : Lists.filter(statements, it -> !variance.isStep(it))) {
      CountedLoop loop = variance.uniformLoop(statement);
      if (loop == null) {
        statement.blocks().forEach(arm -> collect(arm, code, variance, found));
      } else if (Lists.all(loop.loop().body(), variance::isStep)) {
        found.add(of(loop, code, variance));
      } else {
        collect(loop.loop().body(), code, variance, found);
      }
    }
  }

  private static SharedLoads of(CountedLoop loop, ItemCode code, Variance variance) {
    Set<Variable> inside = Stmts.changed(loop.loop().body());
    inside.addAll(declared(loop.loop().body()));
    // A fetch computes the index for other invocations' items, whose locals it does not have.
    Predicate<Expr> missing =
        expr ->
            expr instanceof Expr.Read read
                ? inside.contains(read.variable())
                    || (variance.of(expr) != 0 && !code.axes().contains(read.variable()))
                : variance.mayNotEnd(expr);
    SharedLoads loads = new SharedLoads(loop, new ArrayList<>(), new ArrayList<>());
    Set<Expr> seen = new HashSet<>();
    for (ElementAccess load : code.accesses()) {
      int axes = variance.of(load.resolved());
      if (!load.isIn(loop.loop())
          || (axes == Variance.ALL && !isSharedByNeighbours(load, loop, code))
          || !load.dependsOn(loop.counter())
          || Exprs.any(load.resolved(), missing)
          || !seen.add(load.resolved())) {
        continue;
      }
      if (axes != 0
          && axes != Variance.ALL
          && loads.staged.size() < MAX_STAGED
          && WorkgroupArrays.holds(load.element().type())
          && code.axes().size() > 1) {
        loads.staged.add(load);
      } else if (!load.element().type().mutable()) {
        loads.direct.add(load);
      }
    }
    // A load that no items share bounds the loop, and needs more of them in flight than a tile has.
    boolean streams =
        Lists.any(
            code.accesses(),
            it ->
                it.isIn(loop.loop())
                    && it.dependsOn(loop.counter())
                    && variance.of(it.resolved()) == Variance.ALL);
    return streams ? loads.unstaged() : loads;
  }

  /** A driver finds by itself that neighbours load the same, unless they do so in a branch. */
  private static boolean isSharedByNeighbours(ElementAccess load, CountedLoop loop, ItemCode code) {
    return !code.written().contains(load.array())
        && Stmts.any(loop.loop().body(), Stmt.If.class::isInstance)
        && Lists.any(code.axes(), axis -> code.slides(load, loop.counter(), axis));
  }
}
