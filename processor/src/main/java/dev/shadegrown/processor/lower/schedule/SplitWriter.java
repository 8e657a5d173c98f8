package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.both;
import static dev.shadegrown.processor.lower.schedule.Emit.count;
import static dev.shadegrown.processor.lower.schedule.Emit.element;
import static dev.shadegrown.processor.lower.schedule.Emit.isZero;
import static dev.shadegrown.processor.lower.schedule.Emit.less;
import static dev.shadegrown.processor.lower.schedule.Emit.let;
import static dev.shadegrown.processor.lower.schedule.Emit.minus;
import static dev.shadegrown.processor.lower.schedule.Emit.plus;
import static dev.shadegrown.processor.lower.schedule.Emit.quotient;
import static dev.shadegrown.processor.lower.schedule.Emit.remainder;
import static dev.shadegrown.processor.lower.schedule.Emit.set;
import static dev.shadegrown.processor.lower.schedule.Emit.signed;
import static dev.shadegrown.processor.lower.schedule.Emit.times;
import static dev.shadegrown.processor.lower.schedule.Emit.unsigned;
import static dev.shadegrown.processor.lower.schedule.Emit.var;
import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.analyse.item.Access;
import dev.shadegrown.processor.analyse.item.CountedLoop;
import dev.shadegrown.processor.analyse.item.ItemCode;
import dev.shadegrown.processor.analyse.item.Variance;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Atomics;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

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

  private final ItemCode code;
  private final Variance variance;
  private final Map<Label, List<Reduction>> split;
  private final int invocations;
  private final Inputs inputs;
  private final List<Stmt> start = new ArrayList<>();
  private final Expr lanes;
  private final Expr items;
  private final Expr lane;
  private final Expr item;

  /** From one of an item's lanes to the next, in invocations. */
  private final Expr gap;

  /** {@code adjacent} says whether an item's lanes are neighbours, or the same lanes of items. */
  SplitWriter(
      ItemCode code,
      Variance variance,
      Map<Label, List<Reduction>> split,
      int invocations,
      boolean adjacent,
      Inputs inputs) {
    this.code = code;
    this.variance = variance;
    this.split = split;
    this.invocations = invocations;
    this.inputs = inputs;
    Expr bits = unsigned(inputs.laneBits());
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
    Lockstep lockstep = new Lockstep(variance, this, 1, 1, inputs.lane(), placement.exists());
    for (int axis = 0; axis < code.axes().size(); axis++) {
      Variable variable = code.axes().get(axis);
      Expr corner = placement.corner().get(axis);
      Expr value = let(variable.name(), signed(axis == 0 ? plus(corner, item) : corner), out);
      lockstep.bind(variable, 0, unused -> value);
    }
    out.addAll(lockstep.write(code.body()));
    return out;
  }

  @Override
  public boolean hasBarriers() {
    return true;
  }

  @Override
  public boolean write(Stmt statement, Lockstep lockstep, List<Stmt> out) {
    List<Reduction> reductions =
        statement instanceof Stmt.Loop loop ? split.get(loop.label()) : null;
    if (reductions != null) {
      split(requireNonNull(code.counted(statement)), reductions, lockstep, out);
      return true;
    } else if (!variance.isStep(statement) || !Stmts.any(List.of(statement), SplitWriter::stores)) {
      return false;
    }
    if (Lists.any(code.written(), array -> !Lists.all(code.accessesTo(array), Access::stores))) {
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

  private static boolean stores(Stmt statement) {
    return statement instanceof Stmt.Assign assign
        && !requireNonNull(Exprs.root(assign.place())).local();
  }

  private void split(
      CountedLoop loop, List<Reduction> reductions, Lockstep lockstep, List<Stmt> out) {
    Variable turn = new Variable("turn", Scalar.INT, Variable.Kind.VAR);
    List<Stmt> body = new ArrayList<>();
    List<Stmt> run = new ArrayList<>();
    Expr first = let("first", lockstep.uniform(loop.start()), run);
    Expr trips = Emit.distance(first, lockstep.uniform(loop.end()));
    Expr turns = quotient(plus(trips, minus(minus(lanes, lane), Exprs.unsigned(1))), lanes);
    Expr position = let("position", plus(times(unsigned(turn.read()), lanes), lane), body);
    Expr counter = let(loop.counter().name(), plus(first, signed(position)), body);
    lockstep.bind(loop.counter(), 0, unused -> counter);
    List<Stmt> own = lockstep.of(ITEM).statements(loop.loop().body());

    List<Expr> values = new ArrayList<>();
    List<java.util.function.Function<List<Expr>, Stmt>> merges = new ArrayList<>();
    for (Reduction reduction : reductions) {
      int from = values.size();
      List<Expr> mine = new ArrayList<>();
      reduction.variables().forEach(variable -> mine.add(lockstep.uniform(variable.read())));
      Expr head = mine.get(0);
      if (reduction instanceof Reduction.Fold fold) {
        if (fold.identity() != null) {
          out.add(Rewrites.when(Exprs.not(isZero(lane)), set(head, fold.identity())));
        }
        merges.add(all -> set(head, fold.operation().withOperands(List.of(head, all.get(from)))));
      } else {
        // One more than the iteration that set the values, which settles ties as the loop would.
        Expr setAt = var("setAt", Exprs.unsigned(0), out);
        own = markUpdates(own, head, set(setAt, plus(position, 1)));
        mine.add(setAt);
        Operator better = ((Reduction.Selection) reduction).better();
        merges.add(all -> select(better, mine, all.subList(from, from + mine.size())));
      }
      values.addAll(mine);
    }
    body.addAll(own);
    run.add(count(turn, let("turns", signed(turns), run), body));
    out.add(Rewrites.when(lockstep.active(), run));
    if (!values.isEmpty()) {
      merge(values, others -> Lists.map(merges, merge -> merge.apply(others)), out);
    }
  }

  private static List<Stmt> markUpdates(List<Stmt> body, Expr variable, Stmt mark) {
    return Stmts.flatMap(
        body,
        statement -> {
          if (!(statement instanceof Stmt.Assign assign && assign.place().equals(variable))) {
            return List.of(statement);
          } else if (assign.value() instanceof Expr.Select select) {
            // The choice may be to keep the old value.
            if (select.ifFalse().equals(variable)) {
              return List.of(
                  Rewrites.when(select.condition(), set(variable, select.ifTrue()), mark));
            } else if (select.ifTrue().equals(variable)) {
              Expr changes = Exprs.not(select.condition());
              return List.of(Rewrites.when(changes, set(variable, select.ifFalse()), mark));
            }
          }
          return List.of(statement, mark);
        });
  }

  /** Takes the other lane's values if the loop would have ended with them. */
  private static Stmt select(@Nullable Operator better, List<Expr> mine, List<Expr> other) {
    int last = mine.size() - 1;
    Expr wins = less(mine.get(last), other.get(last));
    if (better != null) {
      boolean strict = better == Operator.LESS || better == Operator.GREATER;
      boolean least = better == Operator.LESS || better == Operator.LESS_EQUAL;
      Expr ahead = least ? less(other.get(0), mine.get(0)) : less(mine.get(0), other.get(0));
      Expr tie = Exprs.binary(Operator.EQUAL, mine.get(0), other.get(0));
      Expr inOrder = strict ? less(other.get(last), mine.get(last)) : wins;
      wins = Exprs.binary(Operator.OR, ahead, both(tie, inOrder));
    }
    List<Stmt> copies = new ArrayList<>();
    for (int i = 0; i <= last; i++) {
      copies.add(set(mine.get(i), other.get(i)));
    }
    return Rewrites.when(wins, copies);
  }

  /** Merges the lanes' values in a tree, and gives every lane the result. */
  private void merge(
      List<Expr> values,
      java.util.function.Function<List<Expr>, List<Stmt>> merge,
      List<Stmt> out) {
    List<Stmt> publish = new ArrayList<>();
    List<Stmt> step = new ArrayList<>();
    List<Stmt> collect = new ArrayList<>();
    List<Expr> others = new ArrayList<>();
    Expr number = inputs.lane();
    Expr half = var("half", Exprs.binary(Operator.SHIFT_RIGHT, lanes, Exprs.unsigned(1)), out);
    for (Expr value : values) {
      // An array of booleans in workgroup memory gives wrong answers on NVIDIA's driver.
      boolean flag = value.type() == Scalar.BOOL;
      UnaryOperator<Expr> back = stored -> flag ? Exprs.not(isZero(stored)) : stored;
      Type type = new Type.Array(flag ? Scalar.INT : value.type(), invocations);
      Expr memory = new Variable("partials", type, Variable.Kind.WORKGROUP).read();
      publish.add(
          set(
              element(memory, signed(number)),
              flag ? new Expr.Select(value, Exprs.of(1), Exprs.of(0)) : value));
      others.add(
          let("other", back.apply(element(memory, signed(plus(number, times(half, gap))))), step));
      collect.add(set(value, back.apply(element(memory, signed(minus(number, times(lane, gap)))))));
    }
    step.addAll(merge.apply(others));
    step.addAll(publish);
    out.addAll(publish);
    out.add(Atomics.barrier());
    out.add(
        Emit.loop(
            new Label("halves"),
            Exprs.not(isZero(half)),
            List.of(Rewrites.when(less(lane, half), step), Atomics.barrier()),
            List.of(set(half, Exprs.binary(Operator.SHIFT_RIGHT, half, Exprs.unsigned(1))))));
    out.addAll(collect);
    // A loop around this one would soon publish again.
    out.add(Atomics.barrier());
  }
}
