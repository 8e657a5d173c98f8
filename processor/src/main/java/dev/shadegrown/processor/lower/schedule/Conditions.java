package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.times;

import dev.shadegrown.internal.Placeholders;
import dev.shadegrown.internal.RangeOp;
import dev.shadegrown.internal.Schedule;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.analyse.access.CountedLoop;
import dev.shadegrown.processor.analyse.access.ItemCode;
import dev.shadegrown.processor.analyse.proof.DispatchFormula;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.HashMap;
import java.util.Map;

/** What a dispatch must meet for one schedule, and what it tells of it, as a formula. */
final class Conditions {
  private final DispatchFormula formula;
  private final ItemCode code;
  private final Map<Label, Integer> keys = new HashMap<>();

  Conditions(DispatchFormula formula, ItemCode code) {
    this.formula = formula;
    this.code = code;
    int rest = formula.extent(0);
    if (code.sides().size() > 1) {
      // A product that wraps may have any value.
      atLeast(times(code.sides().get(0), code.sides().get(1)), Exprs.of(1));
    }
    for (int axis = 0; axis < code.axes().size(); axis++) {
      int extent = code.sides().isEmpty() ? formula.extent(axis) : rest;
      if (axis < code.sides().size()) {
        extent = formula.of(code.sides().get(axis));
        atLeast(extent, constant(1));
        formula.give(axis == 0 ? Schedule.WIDTH : Schedule.HEIGHT, extent);
        int last = formula.apply(RangeOp.SUBTRACT, rest, constant(1));
        rest = formula.apply(RangeOp.ADD, formula.apply(RangeOp.DIVIDE, last, extent), constant(1));
      }
      formula.bound(code.dispatchAxes().get(axis), extent);
    }
  }

  /** Requires that every value of one expression is at least every value of another. */
  void atLeast(Expr value, Expr least) {
    atLeast(formula.of(value), formula.of(least));
  }

  /** Tells the host how long a loop runs; false if it cannot know. */
  boolean measure(CountedLoop loop) {
    int trips = trips(loop);
    Expr count = code.trips(loop);
    if (Exprs.any(count, it -> it instanceof Expr.Index || it instanceof Expr.Call)) {
      formula.give(Schedule.DATA_DEPENDENT, constant(1));
    }
    if (!formula.unknown(trips)) {
      formula.give(Schedule.TRIPS, trips);
    }
    return !formula.unknown(trips);
  }

  /** The key of a loop's iterations among the {@link Placeholders}, if the host can know them. */
  int key(CountedLoop loop) {
    Integer key = keys.get(loop.loop().label());
    if (key == null && keys.size() < Schedule.MAX_LOOPS && !formula.unknown(trips(loop))) {
      formula.give(Schedule.loopBit(keys.size()), trips(loop));
      key = Placeholders.loopKey(keys.size());
      keys.put(loop.loop().label(), key);
    }
    return key == null ? Placeholders.NO_KEY : key;
  }

  /** The schedule with these conditions, once its code is written. */
  Schedule schedule(
      VariantFlag flag, int width, int height, int minWorkgroups, int minTrips, boolean ordered) {
    int[] size = {1, 1, 1};
    for (int axis = 0; axis < Math.min(2, code.axes().size()); axis++) {
      size[code.dispatchAxes().indexOf(code.axes().get(axis))] = axis == 0 ? width : height;
    }
    boolean doubles =
        Stmts.anyExpression(
            code.body(), it -> it instanceof Expr.Binary && it.type() == Scalar.DOUBLE);
    return new Schedule(
        flag,
        size[0],
        size[1],
        size[2],
        minWorkgroups,
        minTrips,
        ordered,
        doubles,
        keys.size(),
        formula.build());
  }

  private int trips(CountedLoop loop) {
    return formula.of(code.trips(loop));
  }

  private void atLeast(int value, int least) {
    formula.give(Schedule.VIOLATIONS, formula.apply(RangeOp.LESS, value, least));
  }

  private int constant(int value) {
    return formula.of(Exprs.of(value));
  }
}
