package dev.shadegrown.processor.analyse.access;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Variable;
import java.util.List;

/**
 * A load or a store of an element of an array in a buffer.
 *
 * @param element as it is written
 * @param resolved the same, in terms of the axes and the counters
 * @param index of the element among all those of its array, with rows as long as the longest
 * @param loops those around it, outermost first
 */
public record ElementAccess(
    Variable array,
    Expr.Index element,
    Expr.Index resolved,
    Polynomial index,
    boolean stores,
    List<Stmt.Loop> loops,
    Span span) {
  /** Elements this far apart still share the lines of a cache. */
  private static final int NEAR = 4;

  public boolean dependsOn(Variable variable) {
    return Exprs.dependsOn(resolved, variable::equals);
  }

  /** Whether one step of a variable leads to a nearby element. */
  public boolean walksAlong(Variable variable) {
    Polynomial stride = index.stride(variable);
    Integer step = stride == null ? null : stride.value();
    return step != null && step != 0 && step >= -NEAR && step <= NEAR;
  }

  /** Whether one step of a variable leads to an element that is not known to be near. */
  public boolean jumpsWith(Variable variable) {
    return dependsOn(variable) && !walksAlong(variable);
  }

  /** The same, where the step is known to be a multiple of the variable's. */
  public boolean stridesWith(Variable variable) {
    return jumpsWith(variable) && index.stride(variable) != null;
  }

  public boolean isIn(Stmt.Loop loop) {
    return Lists.any(loops, around -> around.label().equals(loop.label()));
  }
}
