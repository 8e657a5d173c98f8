package dev.shadegrown.processor.lower.dispatch;

import dev.shadegrown.processor.analyse.Reach;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Accumulation;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Holds back an item's stores to arrays that its entry never reads, until the invocation's other
 * items have loaded too. Mesa takes any store to change every buffer, and so shares no load across
 * one. An accumulation that may be deferred is held back too, since no driver moves a load ahead of
 * its atomics.
 */
public final class DeferredStores {
  private static final int MAX_STORES = 4;

  /**
   * A store, as the item leaves it behind.
   *
   * @param statement reads the {@code operands} for its indices and its value
   */
  private record Store(Stmt statement, Variable wanted, List<Variable> operands) {}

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
                    ? leave(
                        access,
                        assign.value(),
                        (place, value) -> new Stmt.Assign(place, value, Span.NONE))
                    : leaveAccumulation(statement));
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
        Map<Variable, Expr> copies = new HashMap<>();
        store.operands.forEach(operand -> copies.put(operand, copy(operand, result)));
        Stmt write = new Rewriter(copies).statement(store.statement);
        last.add(Rewrites.when(copy(store.wanted, result), write));
      }
    }
    return Rewrites.concat(result, last);
  }

  /** One with constant indices stays in a register, and so holds up no load. */
  private List<Stmt> leaveAccumulation(Stmt statement) {
    Accumulation step = Accumulation.of(statement);
    if (step == null || !step.deferrable() || !Exprs.any(step.place(), DeferredStores::varies)) {
      return List.of(statement);
    }
    return leave(
        step.place(),
        step.value(),
        (place, value) ->
            new Accumulation(step.combiner(), place, value, true).statement(Span.NONE));
  }

  private static boolean varies(Expr part) {
    return part instanceof Expr.Index access && !(access.index() instanceof Expr.Literal);
  }

  private List<Stmt> leave(Expr place, Expr value, BiFunction<Expr, Expr, Stmt> store) {
    List<Stmt> notes = new ArrayList<>();
    List<Variable> operands = new ArrayList<>();
    Stmt later =
        store.apply(
            noteIndices(place, operands, notes), note("storedValue", value, operands, notes));
    Variable wanted = new Variable("stored", Type.Scalar.BOOL, Variable.Kind.PRIVATE);
    notes.add(new Stmt.Assign(wanted.read(), Exprs.TRUE, Span.NONE));
    stores.add(new Store(later, wanted, operands));
    return notes;
  }

  private static Expr noteIndices(Expr place, List<Variable> operands, List<Stmt> notes) {
    if (place instanceof Expr.Read) {
      return place;
    }
    Expr base = noteIndices(place.operands().get(0), operands, notes);
    if (!(place instanceof Expr.Index access)) {
      return place.withOperands(List.of(base));
    }
    Expr index =
        varies(access) ? note("storedAt", access.index(), operands, notes) : access.index();
    return new Expr.Index(base, index, Span.NONE);
  }

  private static Expr note(String name, Expr value, List<Variable> operands, List<Stmt> notes) {
    Variable operand = new Variable(name, value.type(), Variable.Kind.PRIVATE);
    operands.add(operand);
    notes.add(new Stmt.Assign(operand.read(), value, Span.NONE));
    return operand.read();
  }

  private static Expr copy(Variable variable, List<Stmt> out) {
    Variable copy = new Variable(variable.name(), variable.type(), Variable.Kind.LET);
    out.add(new Stmt.Declare(copy, variable.read(), Span.NONE));
    return copy.read();
  }
}
