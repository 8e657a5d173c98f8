package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.less;
import static dev.shadegrown.processor.lower.schedule.Emit.let;
import static dev.shadegrown.processor.lower.schedule.Emit.plus;
import static dev.shadegrown.processor.lower.schedule.Emit.quotient;
import static dev.shadegrown.processor.lower.schedule.Emit.remainder;
import static dev.shadegrown.processor.lower.schedule.Emit.set;
import static dev.shadegrown.processor.lower.schedule.Emit.times;

import dev.shadegrown.processor.analyse.access.ElementAccess;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * The copy in workgroup memory of what a tile's items load in some iterations of a loop. The load
 * differs along one axis only, so the copy has a line of values for each iteration. Invocations
 * fetch it in the order in which it lies in the buffer, and read four values at a time.
 */
final class StagedOperand {
  private final ElementAccess load;
  private final int axis;
  private final TileShape shape;
  private final boolean alongCounter;

  /** The items whose values share a slot. */
  private final int width;

  private final int slots;
  private final int pitch;
  private final int depth;
  private final WorkgroupArrays.Held memory;

  /** Holds so many iterations, which is a power of two. */
  StagedOperand(ElementAccess load, int axis, Variable counter, TileShape shape, int depth) {
    this.load = load;
    this.axis = axis;
    this.shape = shape;
    this.depth = depth;
    Type type = load.element().type();
    boolean word = type == Scalar.FLOAT || type == Scalar.INT || type == Scalar.UINT;
    width = word && shape.block().get(axis) % 4 == 0 ? 4 : 1;
    slots = shape.size(axis) / width;
    alongCounter = load.walksAlong(counter);
    // Invocations that fill a column would otherwise all store to one bank.
    pitch = alongCounter ? slots + 1 : slots;
    Type slot = width == 1 ? type : new Type.Vector(type.scalar(), width);
    memory = new WorkgroupArrays.Held(load.array().name() + "_tile", slot, depth * pitch);
  }

  int words() {
    return Emit.words(memory.array().type());
  }

  /**
   * Writes an invocation's share of the loads, and returns the stores that must follow.
   *
   * @param at the load for an offset along the axis and an iteration of the chunk
   */
  List<Stmt> fetch(Expr number, BinaryOperator<Expr> at, List<Stmt> out) {
    List<Stmt> stores = new ArrayList<>();
    Expr line = Exprs.unsigned(alongCounter ? depth : slots);
    Expr lanes = Exprs.unsigned(shape.lanes().get(axis));
    for (int first = 0; first < depth * slots; first += shape.invocations()) {
      Expr place = let("place", plus(number, first), out);
      Expr step = let("step", alongCounter ? remainder(place, line) : quotient(place, line), out);
      Expr slot = let("slot", alongCounter ? quotient(place, line) : remainder(place, line), out);
      List<Expr> parts = new ArrayList<>();
      for (int part = 0; part < width; part++) {
        Expr nth = plus(times(quotient(slot, lanes), width), part);
        parts.add(at.apply(shape.offset(axis, remainder(slot, lanes), nth), step));
      }
      Expr value =
          width == 1 ? parts.get(0) : new Expr.Construct(memory.array().type().indexed(), parts);
      Stmt store = set(memory.at(slot(step, slot)), let("fetched", value, out));
      boolean all = first + shape.invocations() <= depth * slots;
      stores.add(all ? store : Rewrites.when(less(place, Exprs.unsigned(depth * slots)), store));
    }
    return stores;
  }

  /** Writes the reads of an iteration's values, and returns one for each item along the axis. */
  List<Expr> read(Expr lane, Expr step, List<Stmt> out) {
    List<Expr> values = new ArrayList<>();
    for (int group = 0; group < shape.block().get(axis) / width; group++) {
      Expr place = memory.at(slot(step, plus(lane, group * shape.lanes().get(axis))));
      Expr held = let(load.array().name(), place, out);
      for (int part = 0; part < width; part++) {
        values.add(width == 1 ? held : Exprs.component(held, part));
      }
    }
    return values;
  }

  ElementAccess load() {
    return load;
  }

  int axis() {
    return axis;
  }

  private Expr slot(Expr step, Expr slot) {
    return plus(times(step, pitch), slot);
  }
}
