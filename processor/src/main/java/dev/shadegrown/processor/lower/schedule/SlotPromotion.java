package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.element;
import static dev.shadegrown.processor.lower.schedule.Emit.set;
import static dev.shadegrown.processor.lower.schedule.Emit.var;
import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.analyse.access.ElementAccess;
import dev.shadegrown.processor.analyse.access.ItemCode;
import dev.shadegrown.processor.analyse.access.Polynomial;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps an item's own elements in locals, as {@code c[i]} in {@code c[i] += a[k] * b[k]}. */
final class SlotPromotion {
  private final Expr slot;
  private final Set<Expr> spellings = new HashSet<>();

  private SlotPromotion(ItemCode code, List<ElementAccess> same) {
    slot = outsideLoops(code, same.get(0).resolved());
    same.forEach(access -> spellings.add(access.element()));
  }

  /** Whether the elements of a written array that an item touches are few, and known apart. */
  static boolean applies(ItemCode code, Variable array) {
    List<ElementAccess> accesses = code.accessesTo(array);
    Polynomial first = accesses.get(0).index();
    return Lists.any(accesses, access -> !access.stores() || !access.loops().isEmpty())
        && Lists.all(
            accesses,
            access ->
                access.index().minus(first).value() != null
                    && Lists.all(
                        Exprs.indices(outsideLoops(code, access.resolved())),
                        index -> ItemCode.dependsOnlyOn(index, code.axes())));
  }

  static ItemCode promote(ItemCode code, List<Variable> arrays) {
    List<Stmt> body = code.body();
    for (Variable array : arrays) {
      Map<Polynomial, List<ElementAccess>> slots = new LinkedHashMap<>();
      for (ElementAccess access : code.accessesTo(array)) {
        slots.computeIfAbsent(access.index(), unused -> new ArrayList<>()).add(access);
      }
      for (List<ElementAccess> same : slots.values()) {
        if (Lists.any(same, ElementAccess::stores)) {
          body = new SlotPromotion(code, same).promote(body);
        }
      }
    }
    return arrays.isEmpty() ? code : code.withBody(body);
  }

  /** The same element, without the terms of its indices that cancel. */
  private static Expr outsideLoops(ItemCode code, Expr place) {
    return place instanceof Expr.Index access
        ? element(outsideLoops(code, access.base()), code.polynomial(access.index()).toExpr())
        : place;
  }

  private List<Stmt> promote(List<Stmt> body) {
    List<Stmt> users = Lists.filter(body, statement -> touches(List.of(statement)));
    if (users.size() == 1
        && users.get(0) instanceof Stmt.If branch
        && !Exprs.any(branch.condition(), spellings::contains)) {
      // Inside the branch, the local's updates need no test of the item.
      List<Stmt> result = new ArrayList<>(body);
      result.set(
          body.indexOf(branch),
          Stmts.mapBlocks(branch, arm -> Stmts.any(arm, this::sets) ? promote(arm) : arm));
      return result;
    }
    int first = body.indexOf(users.get(0));
    List<Stmt> result = new ArrayList<>(body.subList(0, first));
    Expr local = var(requireNonNull(Exprs.root(slot)).name(), slot, result);
    List<Stmt> rest = body.subList(first, body.size());
    Stmt store = set(slot, local);
    if (!Lists.any(users, this::sets)) {
      // An item that never stores may have no such element, or read another item's.
      Expr stored = var("stored", Exprs.FALSE, result);
      Stmt mark = set(stored, Exprs.binary(Operator.OR, stored, Exprs.TRUE));
      rest = Stmts.flatMap(rest, it -> sets(it) ? List.of(it, mark) : List.of(it));
      store = Rewrites.when(stored, store);
    }
    result.addAll(Stmts.mapExpressions(rest, expr -> replace(expr, local)));
    result.add(store);
    return result;
  }

  private Expr replace(Expr expr, Expr local) {
    return spellings.contains(expr) ? local : Exprs.mapOperands(expr, it -> replace(it, local));
  }

  private boolean sets(Stmt statement) {
    return statement instanceof Stmt.Assign assign && spellings.contains(assign.place());
  }

  private boolean touches(List<Stmt> statements) {
    return Stmts.anyExpression(statements, spellings::contains);
  }
}
