package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.both;
import static dev.shadegrown.processor.lower.schedule.Emit.less;
import static dev.shadegrown.processor.lower.schedule.Emit.let;
import static dev.shadegrown.processor.lower.schedule.Emit.plus;
import static dev.shadegrown.processor.lower.schedule.Emit.quotient;
import static dev.shadegrown.processor.lower.schedule.Emit.quotientUp;
import static dev.shadegrown.processor.lower.schedule.Emit.remainder;
import static dev.shadegrown.processor.lower.schedule.Emit.times;
import static dev.shadegrown.processor.lower.schedule.Emit.unsigned;

import dev.shadegrown.processor.analyse.access.ItemCode;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a workgroup's tile lies among the items. The host counts a schedule's workgroups along one
 * line, x fastest. All numbers are unsigned.
 *
 * @param corner the tile's first item
 * @param extents the items on each axis
 * @param exists whether the item that the axes name is part of the dispatch
 */
record Placement(List<Expr> corner, List<Expr> extents, Expr exists) {
  /** Writes the code that finds the tile of a workgroup, given the tile's size on x and y. */
  static Placement of(ItemCode code, Expr count, Expr group, List<Expr> size, List<Stmt> out) {
    List<Expr> extents = new ArrayList<>();

    Expr items = unsigned(Exprs.component(count, 0));
    Expr exists = Exprs.TRUE;
    if (code.sides().isEmpty()) {
      for (int axis = 0; axis < code.axes().size(); axis++) {
        extents.add(let("extent", unsigned(Exprs.component(count, axis)), out));
      }
    } else {
      Expr rest = items;
      for (Expr side : code.sides()) {
        extents.add(let("side", unsigned(side), out));
        rest = let("rest", quotientUp(rest, extents.get(extents.size() - 1)), out);
      }
      extents.add(rest);
      Expr index = unsigned(code.dispatchAxes().get(code.sides().size()).read());
      for (int axis = code.sides().size() - 1; axis >= 0; axis--) {
        index =
            plus(times(index, extents.get(axis)), unsigned(code.dispatchAxes().get(axis).read()));
      }
      exists = less(index, items);
    }
    List<Expr> inOrder = List.copyOf(extents);
    extents = Lists.map(code.axes(), axis -> inOrder.get(code.dispatchAxes().indexOf(axis)));
    List<Expr> corner = new ArrayList<>();
    Expr rest = group;
    for (int axis = 0; axis < extents.size(); axis++) {
      Expr step = axis < 2 ? size.get(axis) : Exprs.unsigned(1);
      Expr tile = rest;
      if (axis + 1 < extents.size()) {
        Expr tiles = let("tiles", Emit.quotientUp(extents.get(axis), step), out);
        tile = remainder(rest, tiles);
        rest = let("rest", quotient(rest, tiles), out);
      }
      corner.add(let("corner", times(tile, step), out));
      if (axis < 2) {
        exists = both(less(unsigned(code.axes().get(axis).read()), extents.get(axis)), exists);
      }
    }
    return new Placement(corner, extents, exists);
  }
}
