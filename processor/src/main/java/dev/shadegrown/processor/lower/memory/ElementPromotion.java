package dev.shadegrown.processor.lower.memory;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps in registers the one element of an array that an invocation touches. Code that sets its
 * members one after the other then loads it once and stores it once.
 */
final class ElementPromotion {
  private final Variable buffer;
  private final Variable index;
  private final Variable held;
  private final List<Variable> chunks = new ArrayList<>();
  private final List<Variable> changed = new ArrayList<>();
  private final Signature fetch;

  ElementPromotion(Variable buffer, Accessors accessors) {
    this.buffer = buffer;
    Type.Array element = (Type.Array) buffer.type().indexed();
    index = variable("index", Scalar.INT);
    held = variable("held", Scalar.BOOL);
    Variable i = new Variable("i", Scalar.INT, Variable.Kind.PARAMETER);
    List<Stmt> loads =
        new ArrayList<>(List.of(assign(index.read(), i.read()), assign(held.read(), Exprs.TRUE)));
    for (int k = 0; k < element.length(); k++) {
      chunks.add(variable("quad", element.element()));
      changed.add(variable("changed", Scalar.BOOL));
      loads.add(assign(chunk(k), stored(k)));
    }
    // At the first use, since an invocation that has none may have no element either.
    Stmt once = Rewrites.when(Exprs.not(held.read()), loads);
    fetch = accessors.define("hold_" + buffer.name(), List.of(i), Scalar.VOID, List.of(once));
  }

  /** Comes before each use. */
  Stmt fetch(Expr at) {
    return new Stmt.Evaluate(new Expr.Call(fetch, List.of(at), Span.NONE), Span.NONE);
  }

  Expr chunk(int k) {
    return chunks.get(k).read();
  }

  /** Comes with each store. */
  Stmt change(int k) {
    return assign(changed.get(k).read(), Exprs.TRUE);
  }

  /** Makes an entry store what it has changed, however it ends. */
  List<Stmt> storeOnExit(List<Stmt> body) {
    List<Stmt> stores = new ArrayList<>();
    for (int k = 0; k < chunks.size(); k++) {
      stores.add(Rewrites.when(changed.get(k).read(), assign(stored(k), chunk(k))));
    }
    return Stmts.onExit(body, stores);
  }

  private Expr stored(int k) {
    return new Expr.Index(
        new Expr.Index(buffer.read(), index.read(), Span.NONE), Exprs.of(k), Span.NONE);
  }

  private Variable variable(String role, Type type) {
    return new Variable(buffer.name() + "_" + role, type, Variable.Kind.PRIVATE);
  }

  private static Stmt assign(Expr place, Expr value) {
    return new Stmt.Assign(place, value, Span.NONE);
  }
}
