package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.plus;
import static dev.shadegrown.processor.lower.schedule.Emit.quotient;
import static dev.shadegrown.processor.lower.schedule.Emit.remainder;
import static dev.shadegrown.processor.lower.schedule.Emit.times;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import java.util.List;

/**
 * How a workgroup's invocations share a tile of items.
 *
 * @param fast the axis along which neighbouring invocations lie. There an invocation's items lie
 *     far apart, so that loads and stores coalesce; on the other axis they are neighbours
 * @param lanes the invocations along x and y
 * @param block the items of each invocation along x and y
 */
record TileShape(int fast, List<Integer> lanes, List<Integer> block) {
  /** Takes sizes along the fast axis and the other. */
  static TileShape of(int fast, int invocations, int fastLanes, int fastItems, int slowItems) {
    int slowLanes = invocations / fastLanes;
    return fast == 0
        ? new TileShape(0, List.of(fastLanes, slowLanes), List.of(fastItems, slowItems))
        : new TileShape(1, List.of(slowLanes, fastLanes), List.of(slowItems, fastItems));
  }

  int size(int axis) {
    return lanes.get(axis) * block.get(axis);
  }

  int invocations() {
    return lanes.get(0) * lanes.get(1);
  }

  /** An invocation's place along an axis, from its number in the workgroup. */
  Expr lane(int axis, Expr number) {
    Expr row = Exprs.unsigned(lanes.get(fast));
    return axis == fast ? remainder(number, row) : quotient(number, row);
  }

  /** How far from the tile's corner the n-th item of the invocation at some place lies. */
  Expr offset(int axis, Expr lane, Expr nth) {
    return axis == fast
        ? plus(lane, times(nth, lanes.get(axis)))
        : plus(times(lane, block.get(axis)), nth);
  }
}
