package dev.shadegrown.processor.lower.dispatch;

import dev.shadegrown.processor.analyse.Reach;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Holds back an item's stores to arrays that its entry never reads, until the invocation's other
 * items have loaded too. Mesa takes any store to change every buffer, and so shares no load across
 * one.
 */
public final class DeferredStores {
  private static final int MAX_STORES = 4;

  /** A store, as the item leaves it behind. */
  private record Store(Expr array, Variable wanted, Variable index, Variable value) {}

  private final List<Store> stores = new ArrayList<>();
  private final List<Stmt> body;

  /** Takes the lowered code of an item, which has no loop, and the entry that it came from. */
  public DeferredStores(List<Stmt> item, Signature entry, Reach reach) {
    Set<Variable> elsewhere = new HashSet<>();
    for (Function function : reach.functions()) {
      if (function.signature() != entry) {
        elsewhere.addAll(Stmts.changed(function.body()));
      }
    }
    List<Stmt> changed =
        Stmts.flatMap(
            item,
            statement ->
                statement instanceof Stmt.Assign assign
                        && assign.place() instanceof Expr.Index access
                        && access.base() instanceof Expr.Read read
                        && read.variable().kind() == Variable.Kind.BINDING
                        && !access.type().mutable()
                        && !reach.reads(read.variable())
                        && !elsewhere.contains(read.variable())
                    ? leave(access, assign)
                    : List.of(statement));
    if (stores.size() > MAX_STORES) {
      stores.clear();
    }
    body = stores.isEmpty() ? item : changed;
  }

  public List<Stmt> body() {
    return body;
  }

  /** Makes the calls of the item, and then all their stores. */
  public List<Stmt> after(List<Stmt> calls) {
    List<Stmt> result = new ArrayList<>();
    List<Stmt> last = new ArrayList<>();
    for (Stmt call : calls) {
      stores.forEach(
          store -> result.add(new Stmt.Assign(store.wanted.read(), Exprs.FALSE, Span.NONE)));
      result.add(call);
      for (Store store : stores) {
        Expr place = new Expr.Index(store.array, copy(store.index, result), Span.NONE);
        Stmt write = new Stmt.Assign(place, copy(store.value, result), Span.NONE);
        last.add(Rewrites.when(copy(store.wanted, result), write));
      }
    }
    return Rewrites.concat(result, last);
  }

  private List<Stmt> leave(Expr.Index place, Stmt.Assign assign) {
    Store store =
        new Store(
            place.base(),
            new Variable("stored", Type.Scalar.BOOL, Variable.Kind.PRIVATE),
            new Variable("storedAt", place.index().type(), Variable.Kind.PRIVATE),
            new Variable("storedValue", place.type(), Variable.Kind.PRIVATE));
    stores.add(store);
    return List.of(
        new Stmt.Assign(store.index.read(), place.index(), assign.span()),
        new Stmt.Assign(store.value.read(), assign.value(), assign.span()),
        new Stmt.Assign(store.wanted.read(), Exprs.TRUE, assign.span()));
  }

  private static Expr copy(Variable variable, List<Stmt> out) {
    Variable copy = new Variable(variable.name(), variable.type(), Variable.Kind.LET);
    out.add(new Stmt.Declare(copy, variable.read(), Span.NONE));
    return copy.read();
  }
}
