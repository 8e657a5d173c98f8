package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.minus;

import dev.shadegrown.internal.Proof;
import dev.shadegrown.internal.RangeOp;
import dev.shadegrown.internal.Schedule;
import dev.shadegrown.processor.analyse.item.CountedLoop;
import dev.shadegrown.processor.analyse.item.Footprint;
import dev.shadegrown.processor.analyse.item.ItemCode;
import dev.shadegrown.processor.analyse.item.Polynomial;
import dev.shadegrown.processor.analyse.proof.DispatchFormula;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import java.util.ArrayList;
import java.util.List;

/** What a dispatch must meet for one schedule, as a formula for the host. */
final class Conditions {
  private final DispatchFormula formula;
  private final List<Integer> extents = new ArrayList<>();

  Conditions(DispatchFormula formula, ItemCode code) {
    this.formula = formula;
    for (int axis = 0; axis < code.axes().size(); axis++) {
      extents.add(formula.extent(axis));
    }
    Expr width = code.width();
    if (width != null) {
      int columns = formula.of(width);
      atLeast(columns, constant(1));
      formula.give(Schedule.WIDTH, columns);
      int last = formula.apply(RangeOp.SUBTRACT, extents.get(0), constant(1));
      extents.set(0, columns);
      extents.set(
          1, formula.apply(RangeOp.ADD, formula.apply(RangeOp.DIVIDE, last, columns), constant(1)));
    }
    for (int axis = 0; axis < extents.size(); axis++) {
      formula.bound(code.axes().get(axis), extents.get(axis));
    }
  }

  /** Requires that no two items or iterations touch the same element. */
  void disjoint(Footprint footprint) {
    int covered = constant(1);
    for (Footprint.Dimension dimension : footprint.dimensions()) {
      int stride = formula.of(dimension.stride().toExpr());
      int extent =
          dimension.axis() >= 0
              ? extents.get(dimension.axis())
              : formula.apply(
                  RangeOp.MAX, formula.of(minus(dimension.end(), dimension.start())), constant(1));
      atLeast(stride, covered);
      covered = formula.apply(RangeOp.MULTIPLY, stride, extent);
    }
    // A product that wraps may have any value.
    atLeast(covered, constant(0));
  }

  /** Tells the host how long a loop runs; false if it cannot know. */
  boolean measure(ItemCode code, CountedLoop loop) {
    int trips = formula.of(Polynomial.of(code.resolve(minus(loop.end(), loop.start()))).toExpr());
    if (!formula.unknown(trips)) {
      formula.give(Schedule.TRIPS, trips);
    }
    return !formula.unknown(trips);
  }

  Proof build() {
    return formula.build();
  }

  private void atLeast(int value, int least) {
    formula.give(Schedule.VIOLATIONS, formula.apply(RangeOp.LESS, value, least));
  }

  private int constant(int value) {
    return formula.of(Exprs.of(value));
  }
}
