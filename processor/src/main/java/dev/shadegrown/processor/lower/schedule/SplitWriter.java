package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.distance;
import static dev.shadegrown.processor.lower.schedule.Emit.isZero;
import static dev.shadegrown.processor.lower.schedule.Emit.less;
import static dev.shadegrown.processor.lower.schedule.Emit.let;
import static dev.shadegrown.processor.lower.schedule.Emit.loop;
import static dev.shadegrown.processor.lower.schedule.Emit.minus;
import static dev.shadegrown.processor.lower.schedule.Emit.plus;
import static dev.shadegrown.processor.lower.schedule.Emit.quotient;
import static dev.shadegrown.processor.lower.schedule.Emit.remainder;
import static dev.shadegrown.processor.lower.schedule.Emit.set;
import static dev.shadegrown.processor.lower.schedule.Emit.signed;
import static dev.shadegrown.processor.lower.schedule.Emit.stores;
import static dev.shadegrown.processor.lower.schedule.Emit.times;
import static dev.shadegrown.processor.lower.schedule.Emit.unsigned;
import static dev.shadegrown.processor.lower.schedule.Emit.var;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.internal.Placeholders;
import dev.shadegrown.processor.analyse.access.CountedLoop;
import dev.shadegrown.processor.analyse.access.ElementAccess;
import dev.shadegrown.processor.analyse.access.ItemCode;
import dev.shadegrown.processor.analyse.access.Variance;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Atomics;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Writes the code of a workgroup in which several invocations, an item's lanes, take turns at the
 * iterations of its loops. All lanes repeat the rest of the item's code, and the first one stores.
 * They merge through workgroup memory, so the size of a subgroup does not matter.
 */
final class SplitWriter implements Lockstep.Hooks {
  private static final Lockstep.Item ITEM = new Lockstep.Item(0, 0);
  private static final Builtin STORAGE_BARRIER =
      Builtin.of(
          "storageBarrier",
          "storageBarrier()",
          "",
          Trait.EFFECT,
          Trait.BARRIER,
          Trait.COMPUTE_ONLY);

  final Inputs inputs;

  private final ItemCode code;
  private final Variance variance;
  private final Map<Label, SplitLoop> split;
  private final int invocations;
  private final int turns;
  private final LoopWriter loops;
  private final WorkgroupArrays memory = new WorkgroupArrays();
  private final List<Stmt> start = new ArrayList<>();
  private final Expr bits;
  private final Expr lanes;
  private final Expr items;
  private final Expr lane;
  private final Expr item;

  /** From one of an item's lanes to the next, in invocations. */
  private final Expr gap;

  /**
   * Starts on a workgroup.
   *
   * @param adjacent whether an item's lanes are neighbours, or the same lanes of items are
   * @param turns of each lane at a loop, before the ordered steps of those iterations run
   */
  SplitWriter(
      Candidate entry,
      Variance variance,
      Map<Label, SplitLoop> split,
      boolean adjacent,
      int turns,
      Conditions conditions) {
    this.variance = variance;
    this.split = split;
    this.turns = turns;
    code = entry.code();
    invocations = entry.invocations();
    inputs = entry.inputs();
    loops = entry.loops(conditions);

    bits = var("laneBits", unsigned(Builtins.placeholder(Placeholders.LANE_BITS)), start);
    lanes = let("lanes", Exprs.binary(Operator.SHIFT_LEFT, Exprs.unsigned(1), bits), start);
    items =
        let("items", Exprs.binary(Operator.SHIFT_RIGHT, Exprs.unsigned(invocations), bits), start);
    Expr number = inputs.lane();
    lane = let("lane", adjacent ? remainder(number, lanes) : quotient(number, items), start);
    item = let("item", adjacent ? quotient(number, lanes) : remainder(number, items), start);
    gap = adjacent ? Exprs.unsigned(1) : items;
  }

  List<Stmt> write() {
    List<Stmt> out = new ArrayList<>(start);
    List<Expr> size = List.of(items, Exprs.unsigned(1));
    Placement placement = Placement.of(code, inputs.count(), inputs.group(), size, out);
    Lockstep lockstep =
        new Lockstep(variance, this, loops, 1, 1, inputs.lane(), placement.exists());
    for (int axis = 0; axis < code.axes().size(); axis++) {
      Variable variable = code.axes().get(axis);
      Expr corner = placement.corner().get(axis);
      Expr value = let(variable.name(), signed(axis == 0 ? plus(corner, item) : corner), out);
      lockstep.bind(variable, 0, unused -> value);
    }
    out.addAll(lockstep.write(code.body()));
    return out;
  }

  /** Whether workgroup memory holds what the written code needs. */
  boolean fits() {
    return memory.fit();
  }

  @Override
  public boolean hasBarriers() {
    return true;
  }

  @Override
  public boolean write(Stmt statement, Lockstep lockstep, List<Stmt> out) {
    SplitLoop loop = statement instanceof Stmt.Loop it ? split.get(it.label()) : null;
    if (loop != null) {
      split(loop, lockstep, out);
      return true;
    } else if (!variance.isStep(statement) || !Stmts.any(List.of(statement), Emit::stores)) {
      return false;
    }
    if (Lists.any(
        code.written(), array -> !Lists.all(code.accessesTo(array), ElementAccess::stores))) {
      // No lane may still be about to load the element that the first one stores.
      out.add(
          new Stmt.Evaluate(
              new Expr.Apply(STORAGE_BARRIER, List.of(), Scalar.VOID, Span.NONE), Span.NONE));
    }
    List<Stmt> once =
        Stmts.flatMap(
            List.of(lockstep.of(ITEM).statement(statement)),
            inner -> List.of(stores(inner) ? Rewrites.when(isZero(lane), inner) : inner));
    out.add(Rewrites.when(lockstep.active(), once));
    return true;
  }

  private void split(SplitLoop split, Lockstep lockstep, List<Stmt> out) {
    CountedLoop loop = split.loop();
    Expr first = let("first", lockstep.uniform(loop.start()), out);
    Expr all = let("all", distance(first, lockstep.uniform(loop.end())), out);
    Expr position = var("position", lane, out);
    List<Stmt> turn = new ArrayList<>();
    Expr counter = let(loop.counter().name(), plus(first, signed(position)), turn);
    lockstep.bind(loop.counter(), 0, unused -> counter);
    Rewriter copy = lockstep.of(ITEM);
    Merges merges = new Merges(split.reductions(), lockstep, lane, out);
    turn.addAll(merges.mark(copy.statements(loops.within(split.shared())), position));
    if (split.ordered().isEmpty()) {
      turn.add(set(position, plus(position, lanes)));
      List<Stmt> run = new ArrayList<>();
      loops.share(loop, turnsAt(all), turn, run);
      out.add(Rewrites.when(lockstep.active(), run));
    } else {
      Expr trips = let("trips", new Expr.Select(lockstep.active(), all, Exprs.unsigned(0)), out);
      boolean alike = ((variance.of(loop.start()) | variance.of(loop.end())) & Variance.X) == 0;
      Batches batches = new Batches(split, first, trips, position);
      batches.write(turn, copy, alike ? all : lockstep.greatest(trips, out), lockstep, out);
    }
    if (!merges.values.isEmpty()) {
      merge(merges, out);
    }
  }

  /** This lane's share of so many iterations. */
  private Expr turnsAt(Expr trips) {
    Expr more = less(lane, remainder(trips, lanes));
    return plus(quotient(trips, lanes), unsigned(more));
  }

  /** A loop with ordered steps. The lanes pass the operands of a batch, and all run its steps. */
  private final class Batches {
    private final SplitLoop split;
    private final Expr first;
    private final Expr trips;
    private final Expr position;
    private final List<WorkgroupArrays.Held> passed;
    private final List<WorkgroupArrays.Held> results;

    Batches(SplitLoop split, Expr first, Expr trips, Expr position) {
      this.split = split;
      this.first = first;
      this.trips = trips;
      this.position = position;

      List<Variable> all = Rewrites.concat(split.operands(), List.copyOf(split.results().keySet()));
      List<WorkgroupArrays.Held> arrays =
          memory.take(Lists.map(all, Variable::type), turns * invocations);
      passed = arrays.subList(0, split.operands().size());
      results = arrays.subList(passed.size(), arrays.size());
    }

    /** {@code turn} is the shared part of an iteration, as {@code copy} has made it. */
    void write(List<Stmt> turn, Rewriter copy, Expr longest, Lockstep lockstep, List<Stmt> out) {
      Expr done = var("done", Exprs.unsigned(0), out);
      List<Stmt> body = new ArrayList<>();
      Expr rest = minus(trips, Builtins.min(done, trips));
      Expr count = let("count", Builtins.min(rest, times(lanes, turns)), body);
      Expr mine = var("mine", lane, body);
      for (int i = 0; i < passed.size(); i++) {
        turn.add(
            set(passed.get(i).at(place(mine)), copy.expression(split.operands().get(i).read())));
      }
      turn.addAll(List.of(set(position, plus(position, lanes)), set(mine, plus(mine, lanes))));
      loops.part(turnsAt(count), turn, turns, false, body);
      body.add(Atomics.barrier());

      steps(done, count, lockstep, body);
      body.add(Atomics.barrier());
      if (!results.isEmpty()) {
        storeResults(done, count, lockstep, body);
        // Another loop may take that memory over.
        body.add(Atomics.barrier());
      }
      body.add(set(done, plus(done, Builtins.min(minus(longest, done), times(lanes, turns)))));
      out.add(loop(new Label("batches"), less(done, longest), body, List.of()));
    }

    private void steps(Expr done, Expr count, Lockstep lockstep, List<Stmt> out) {
      Expr nth = var("nth", Exprs.unsigned(0), out);
      List<Stmt> step = iteration(plus(done, nth), lockstep);
      for (int i = 0; i < passed.size(); i++) {
        Expr operand = let("operand", passed.get(i).at(place(nth)), step);
        lockstep.bind(split.operands().get(i), 0, unused -> operand);
      }
      Rewriter copy = lockstep.of(ITEM);
      step.addAll(copy.statements(split.ordered()));
      Iterator<WorkgroupArrays.Held> arrays = results.iterator();
      for (Variable result : split.results().keySet()) {
        // Every lane stores the same.
        step.add(set(arrays.next().at(place(nth)), copy.expression(result.read())));
      }
      step.add(set(nth, plus(nth, 1)));
      loops.part(count, step, turns, true, out);
    }

    private void storeResults(Expr done, Expr count, Lockstep lockstep, List<Stmt> out) {
      Expr mine = var("mine", lane, out);
      List<Stmt> turn = iteration(plus(done, mine), lockstep);
      Iterator<WorkgroupArrays.Held> arrays = results.iterator();
      for (Expr element : split.results().values()) {
        turn.add(set(lockstep.uniform(element), arrays.next().at(place(mine))));
      }
      turn.add(set(mine, plus(mine, lanes)));
      loops.part(turnsAt(count), turn, turns, false, out);
    }

    /** Starts the code of the iteration at some position. */
    private List<Stmt> iteration(Expr at, Lockstep lockstep) {
      List<Stmt> out = new ArrayList<>();
      Variable counter = split.loop().counter();
      Expr value = let(counter.name(), plus(first, signed(at)), out);
      lockstep.bind(counter, 0, unused -> value);
      return out;
    }

    private Expr place(Expr iteration) {
      return plus(times(iteration, items), item);
    }
  }

  /** Merges the lanes' values in a tree, and gives every lane the result. */
  private void merge(Merges merges, List<Stmt> out) {
    List<Stmt> publish = new ArrayList<>();
    List<Stmt> step = new ArrayList<>();
    List<Stmt> collect = new ArrayList<>();
    List<Expr> others = new ArrayList<>();
    Expr number = inputs.lane();
    Expr half = var("half", lanes, out);
    for (WorkgroupArrays.Held held :
        memory.take(Lists.map(merges.values, Expr::type), invocations)) {
      Expr value = merges.values.get(others.size());
      publish.add(set(held.at(number), value));
      others.add(let("other", held.at(plus(number, times(half, gap))), step));
      collect.add(set(value, held.at(minus(number, times(lane, gap)))));
    }
    step.addAll(merges.with(others));
    step.addAll(publish);
    out.addAll(publish);
    out.add(Atomics.barrier());
    loops.counted(
        bits,
        Placeholders.LANE_BITS,
        List.of(
            set(half, Exprs.binary(Operator.SHIFT_RIGHT, half, Exprs.unsigned(1))),
            Rewrites.when(less(lane, half), step),
            Atomics.barrier()),
        out);
    out.addAll(collect);
    // The next use of that memory would soon store again.
    out.add(Atomics.barrier());
  }
}
