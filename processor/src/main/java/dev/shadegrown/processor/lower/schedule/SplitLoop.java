package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.declare;
import static dev.shadegrown.processor.lower.schedule.Emit.declared;
import static dev.shadegrown.processor.lower.schedule.Emit.stores;

import dev.shadegrown.processor.analyse.access.CountedLoop;
import dev.shadegrown.processor.analyse.access.ItemCode;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A loop whose iterations an item's invocations can share.
 *
 * <p>Steps whose order matters, such as a sum of doubles, are taken out of it. Each invocation
 * computes their operands for its own iterations, and then all of them run all those steps.
 *
 * @param shared the rest of its body, which declares the operands
 * @param ordered the steps, which read the operands and the counter, and declare the results
 * @param results each with the element that the iteration's own invocation then stores it to
 */
record SplitLoop(
    CountedLoop loop,
    List<Reduction> reductions,
    List<Stmt> shared,
    List<Variable> operands,
    List<Stmt> ordered,
    Map<Variable, Expr> results) {
  /** Throws an {@link Obstacle} if it has no such form. */
  static SplitLoop of(CountedLoop loop, ItemCode code, Set<Signature> looping) {
    List<Stmt> body = loop.loop().body();
    Reductions reductions = new Reductions(loop.loop());
    Set<Variable> inOrder = reductions.others();
    if (inOrder.isEmpty()) {
      return new SplitLoop(loop, reductions.without(inOrder), body, List.of(), List.of(), Map.of());
    }
    Obstacle obstacle =
        new Obstacle(
            loop.loop().span(),
            "the order of the steps on " + inOrder.iterator().next().name() + " matters");
    Predicate<Stmt> lastStore = it -> isLastStore(it, body);
    for (int known = -1; known < inOrder.size(); ) {
      known = inOrder.size();
      for (Stmt statement :
          Lists.filter(body, it -> mentions(it, inOrder) && !lastStore.test(it))) {
        inOrder.addAll(Stmts.changed(List.of(statement)));
        inOrder.addAll(declared(List.of(statement)));
      }
    }
    Set<Variable> own = declared(body);
    own.addAll(Stmts.changed(body));
    SplitLoop split =
        new SplitLoop(
            loop,
            reductions.without(inOrder),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new LinkedHashMap<>());
    Predicate<Variable> local = it -> own.contains(it) || code.written().contains(it);
    for (Stmt statement : body) {
      if (mentions(statement, inOrder) && lastStore.test(statement)) {
        Stmt.Assign store = (Stmt.Assign) statement;
        Variable result = new Variable("result", store.value().type(), Variable.Kind.LET);
        declare(result, split.takeOperands(store.value(), inOrder, local), split.ordered);
        split.results.put(result, code.resolve(store.place()));
      } else if (mentions(statement, inOrder)) {
        split.ordered.addAll(
            Stmts.mapExpressions(
                List.of(statement), expr -> split.takeOperands(expr, inOrder, local)));
      } else {
        split.shared.add(statement);
      }
    }
    if (Stmts.any(body, Stmt.Loop.class::isInstance)
        || Stmts.anyExpression(
            body, it -> it instanceof Expr.Call call && looping.contains(call.callee()))
        || Lists.any(split.results.keySet(), it -> !WorkgroupArrays.holds(it.type()))
        || Lists.any(
            split.results.values(),
            place -> Lists.any(Exprs.indices(place), it -> Exprs.dependsOn(it, local)))
        || !Stmts.anyExpression(split.shared, ItemCode::isElement)
        || Lists.any(
            Rewrites.variables(split.ordered),
            it -> local.test(it) && !(it.local() && inOrder.contains(it)))) {
      throw obstacle;
    }
    return split;
  }

  /** Replaces the largest parts that need no order, and that differ between iterations. */
  private Expr takeOperands(Expr expr, Set<Variable> inOrder, Predicate<Variable> local) {
    Expr counter = loop.counter().read();
    if (expr.equals(counter)
        || !(Exprs.dependsOn(expr, local) || Exprs.any(expr, counter::equals))) {
      return expr;
    } else if (Exprs.dependsOn(expr, inOrder::contains)
        || Exprs.effects(expr)
        || !WorkgroupArrays.holds(expr.type())) {
      return Exprs.mapOperands(expr, operand -> takeOperands(operand, inOrder, local));
    }
    Variable operand = new Variable("operand", expr.type(), Variable.Kind.LET);
    operands.add(operand);
    return declare(operand, expr, shared);
  }

  /** Whether a statement of a body stores to an array that no later one uses. */
  private static boolean isLastStore(Stmt statement, List<Stmt> body) {
    List<Stmt> later = body.subList(body.indexOf(statement) + 1, body.size());
    return stores(statement)
        && Collections.disjoint(Rewrites.variables(later), Stmts.changedBy(statement));
  }

  private static boolean mentions(Stmt statement, Set<Variable> variables) {
    return !Collections.disjoint(Rewrites.variables(List.of(statement)), variables)
        || !Collections.disjoint(declared(List.of(statement)), variables);
  }
}
