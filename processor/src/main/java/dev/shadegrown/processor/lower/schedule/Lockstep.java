package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.both;
import static dev.shadegrown.processor.lower.schedule.Emit.isZero;
import static dev.shadegrown.processor.lower.schedule.Emit.let;
import static dev.shadegrown.processor.lower.schedule.Emit.set;
import static dev.shadegrown.processor.lower.schedule.Emit.unsigned;
import static dev.shadegrown.processor.lower.schedule.Emit.var;
import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.analyse.access.CountedLoop;
import dev.shadegrown.processor.analyse.access.Variance;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Atomics;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Writes the code of an invocation that takes a block of items, and runs them side by side. Each
 * step is written once for each value that its {@link Variance} allows, so items share the rest.
 *
 * <p>Items that do not race cannot tell this order from any other. An item outside the dispatch, or
 * on the other side of a branch, still loads and computes, which WebGPU makes harmless; it stores
 * nothing and enters no loop of its own.
 */
final class Lockstep {
  /** One of an invocation's items. */
  record Item(int column, int row) {}

  /** What a schedule does differently. */
  interface Hooks {
    /** Writes a statement and returns true, or leaves it to the default. */
    boolean write(Stmt statement, Lockstep lockstep, List<Stmt> out);

    /** Whether the code has barriers, which all invocations of the workgroup must reach. */
    boolean hasBarriers();
  }

  /** A loop that more items each have a copy of is not written out, for the driver's sake. */
  private static final int MAX_UNROLLED_COPIES = 4;

  private final Variance variance;
  private final Hooks hooks;
  private final LoopWriter loops;
  private final Expr lane;
  private final Map<Item, Map<Variable, Expr>> values = new LinkedHashMap<>();
  private final Variable vote =
      new Variable("vote", new Type.Atomic(Scalar.UINT), Variable.Kind.WORKGROUP);

  /** Whether an item is here, in the variables of the item's own code. */
  private Expr active;

  /** Loads that the loop being written has done ahead, and the variables that hold them. */
  private Map<Expr, Expr> loaded = Map.of();

  /**
   * Starts on a block of so many items.
   *
   * @param lane the invocation's number in its workgroup
   * @param exists whether an item is part of the dispatch
   */
  Lockstep(
      Variance variance,
      Hooks hooks,
      LoopWriter loops,
      int columns,
      int rows,
      Expr lane,
      Expr exists) {
    this.variance = variance;
    this.hooks = hooks;
    this.loops = loops;
    this.lane = lane;
    active = exists;
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        values.put(new Item(column, row), new HashMap<>());
      }
    }
  }

  /** Gives a variable a value for each item that differs along these axes. */
  void bind(Variable variable, int axes, java.util.function.Function<Item, Expr> value) {
    Map<Item, Expr> made = new HashMap<>();
    values.forEach(
        (item, own) -> own.put(variable, made.computeIfAbsent(first(item, axes), value)));
  }

  /** An expression as the first item has it. */
  Expr uniform(Expr expr) {
    return of(new Item(0, 0)).expression(expr);
  }

  /** Whether the first item is here. */
  Expr active() {
    return uniform(active);
  }

  /** Translates the item's code for one item. */
  Rewriter of(Item item) {
    return new Rewriter(requireNonNull(values.get(item))).copying();
  }

  List<Stmt> write(List<Stmt> statements) {
    List<Stmt> out = new ArrayList<>();
    for (Stmt statement : statements) {
      if (hooks.write(statement, this, out)) {
        continue;
      }
      if (variance.isStep(statement)) {
        step(statement, out);
      } else if (statement instanceof Stmt.If branch) {
        branch(branch, out);
      } else {
        loop(requireNonNull(variance.uniformLoop(statement)), out);
      }
    }
    return out;
  }

  /** Writes steps in which some loads are replaced by bound variables. */
  List<Stmt> write(List<Stmt> steps, Map<Expr, Expr> ahead) {
    loaded = ahead;
    List<Stmt> out = write(steps);
    loaded = Map.of();
    return out;
  }

  /** Writes a loop as it is, with this code for each iteration. */
  void loop(CountedLoop loop, Supplier<List<Stmt>> body, List<Stmt> out) {
    loops.whole(
        loop,
        uniform(loop.start()),
        uniform(loop.end()),
        counter -> {
          bind(loop.counter(), 0, item -> counter);
          return body.get();
        },
        out);
  }

  /** Writes the code that finds the greatest of the invocations' unsigned values. */
  Expr greatest(Expr value, List<Stmt> out) {
    Expr raise = Atomics.Update.MAX.apply(vote.read(), value);
    out.add(Atomics.barrier());
    out.add(Rewrites.when(isZero(lane), Atomics.store(vote.read(), Exprs.unsigned(0))));
    out.add(Atomics.barrier());
    out.add(Rewrites.when(Exprs.not(isZero(value)), new Stmt.Evaluate(raise, Span.NONE)));
    out.add(Atomics.barrier());
    return let("greatest", Atomics.load(vote.read()), out);
  }

  private void loop(CountedLoop loop, List<Stmt> out) {
    loop(loop, () -> write(loop.loop().body()), out);
  }

  private void step(Stmt original, List<Stmt> out) {
    int axes = variance.ofStep(original);
    boolean guarded = variance.guarded(original);
    Stmt step =
        loaded.isEmpty() ? original : Stmts.mapExpressions(List.of(original), this::ahead).get(0);
    if (step instanceof Stmt.Declare declare) {
      Variable local = declare.variable();
      bind(
          local,
          axes,
          item -> {
            Expr value = of(item).expression(declare.value());
            if (!guarded) {
              return Emit.declare(local.copy(), value, out);
            }
            Expr copy = var(local.name(), Exprs.zero(local.type()), out);
            out.add(Rewrites.when(of(item).expression(active), set(copy, value)));
            return copy;
          });
      return;
    }
    List<Item> items = distinct(axes);
    List<Stmt> own =
        items.size() > MAX_UNROLLED_COPIES ? List.of(step) : loops.within(List.of(step));
    for (Item item : items) {
      List<Stmt> copy = of(item).statements(own);
      out.addAll(guarded ? List.of(Rewrites.when(of(item).expression(active), copy)) : copy);
    }
  }

  private Expr ahead(Expr expr) {
    Expr held = expr instanceof Expr.Index ? loaded.get(expr) : null;
    return held != null ? held : Exprs.mapOperands(expr, this::ahead);
  }

  private void branch(Stmt.If branch, List<Stmt> out) {
    int axes = variance.of(branch.condition());
    if (axes == 0) {
      Expr test = uniform(branch.condition());
      out.add(new Stmt.If(test, write(branch.then()), write(branch.otherwise()), Span.NONE));
      return;
    }
    Variable taken = new Variable("taken", Scalar.BOOL, Variable.Kind.LET);
    bind(taken, axes, item -> let("taken", of(item).expression(branch.condition()), out));
    arm(taken.read(), branch.then(), out);
    arm(Exprs.not(taken.read()), branch.otherwise(), out);
  }

  /** An arm is skipped if no item takes it, since its loops may be long. */
  private void arm(Expr taken, List<Stmt> body, List<Stmt> out) {
    if (body.isEmpty()) {
      return;
    }
    Expr outer = active;
    active = both(outer, taken);
    Expr wanted = var("wanted", Exprs.FALSE, out);
    for (Item item : values.keySet()) {
      out.add(set(wanted, Exprs.binary(Operator.OR, wanted, of(item).expression(active))));
    }
    if (hooks.hasBarriers()) {
      out.add(set(wanted, Exprs.not(isZero(greatest(unsigned(wanted), out)))));
    }
    out.add(Rewrites.when(wanted, write(body)));
    active = outer;
  }

  private List<Item> distinct(int axes) {
    return Lists.filter(values.keySet(), item -> item.equals(first(item, axes)));
  }

  /** The first of the items that differ from this one only along other axes. */
  private static Item first(Item item, int axes) {
    return new Item(
        (axes & Variance.X) == 0 ? 0 : item.column(), (axes & Variance.Y) == 0 ? 0 : item.row());
  }
}
