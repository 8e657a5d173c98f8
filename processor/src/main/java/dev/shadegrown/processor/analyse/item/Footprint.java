package dev.shadegrown.processor.analyse.item;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The elements of an array that an entry touches, where all its accesses have one affine index. If
 * each stride is at least the one before times that one's extent, then no two items and no two
 * iterations touch the same element.
 *
 * @param dimensions the item's axes and the counters in the index, by growing stride
 * @param offset the index where all of them are zero
 */
public record Footprint(List<Dimension> dimensions, Polynomial offset) {
  /**
   * An axis or a counter.
   *
   * @param axis -1 for a counter, which is known by its bounds
   */
  public record Dimension(Polynomial stride, int axis, Expr start, Expr end) {}

  /** Null if accesses differ, or if the host cannot compute the strides. */
  public static @Nullable Footprint of(ItemCode code, Variable array) {
    Footprint common = null;
    for (Access access : code.accessesTo(array)) {
      Footprint own = of(code, access);
      if (own == null || (common != null && !common.equals(own))) {
        return null;
      }
      common = own;
    }
    return common;
  }

  private static @Nullable Footprint of(ItemCode code, Access access) {
    List<Dimension> dimensions = new ArrayList<>();
    Polynomial rest = access.index();
    for (Variable axis : code.axes()) {
      Polynomial stride = rest.stride(axis);
      if (stride == null || stride.terms().isEmpty()) {
        return null;
      }
      dimensions.add(new Dimension(stride, code.axes().indexOf(axis), Exprs.of(0), Exprs.of(0)));
      rest = rest.without(axis);
    }
    for (Stmt.Loop around : access.loops()) {
      CountedLoop loop = code.counted(around);
      if (loop != null && access.dependsOn(loop.counter())) {
        Polynomial stride = rest.stride(loop.counter());
        Expr start = code.resolve(loop.start());
        if (stride == null || !ItemCode.knownToHost(start)) {
          return null;
        }
        dimensions.add(new Dimension(stride, -1, start, code.resolve(loop.end())));
        rest = rest.without(loop.counter());
      }
    }
    if (!ItemCode.knownToHost(rest.toExpr())
        || !Lists.all(dimensions, it -> ItemCode.knownToHost(it.stride().toExpr()))) {
      return null;
    }
    dimensions.sort(
        Comparator.comparingInt((Dimension it) -> it.stride().degree())
            .thenComparingInt(it -> Objects.requireNonNullElse(it.stride().constant(), 0)));
    return new Footprint(dimensions, rest);
  }

  /** How many counters the index has. With none, an item touches one element. */
  public int counters() {
    return Lists.filter(dimensions, it -> it.axis() < 0).size();
  }
}
