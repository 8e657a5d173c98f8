package dev.shadegrown.processor.analyse.access;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The axes along which each value may differ between the items of a workgroup, when they run in
 * lockstep. A set of axes is a mask of {@link #X} and {@link #Y}; a workgroup has one z.
 *
 * <p>Items go through a statement <em>together</em> if it is a loop with the same bounds for all,
 * or a branch around such a loop. Any other statement is a <em>step</em>, which runs once for each
 * value that it can have. A step may run for an item that would not reach it, unless it is {@link
 * #guarded}.
 */
public final class Variance {
  public static final int X = 1;
  public static final int Y = 2;
  public static final int ALL = X | Y;

  private final ItemCode code;
  private final Set<Signature> looping;
  private final Set<Label> collective;
  private final Map<Variable, Integer> masks = new HashMap<>();

  /** For each local, how many branches that differ between items are around its declaration. */
  private final Map<Variable, Integer> depths = new HashMap<>();

  private final IdentityHashMap<Stmt, Boolean> guards = new IdentityHashMap<>();
  private boolean grew = true;

  /**
   * Finds the least masks that agree with the code.
   *
   * @param looping the functions that may not end on made-up arguments
   * @param collective loops that are steps, but that every invocation must reach
   */
  public Variance(ItemCode code, Set<Signature> looping, Set<Label> collective) {
    this.code = code;
    this.looping = looping;
    this.collective = collective;
    for (int axis = 0; axis < Math.min(2, code.axes().size()); axis++) {
      masks.put(code.axes().get(axis), 1 << axis);
    }
    while (grew) {
      grew = false;
      guards.clear();
      walk(code.body(), 0);
    }
  }

  public int of(Variable variable) {
    return code.written().contains(variable) ? ALL : masks.getOrDefault(variable, 0);
  }

  public int of(Expr expr) {
    if (expr instanceof Expr.Read read) {
      return of(read.variable());
    }
    int mask = 0;
    for (Expr operand :
        expr instanceof Expr.Length it ? Exprs.indices(it.array()) : expr.operands()) {
      mask |= of(operand);
    }
    return mask;
  }

  /** The axes along which a step must be repeated. */
  public int ofStep(Stmt step) {
    if (guarded(step)) {
      return ALL;
    }
    int[] mask = {step instanceof Stmt.Declare declare ? of(declare.variable()) : 0};
    Stmts.walk(List.of(step), inner -> inner.expressions().forEach(expr -> mask[0] |= of(expr)));
    return mask[0];
  }

  /** Whether a statement is a step, and lies in no other. */
  public boolean isStep(Stmt statement) {
    return guards.containsKey(statement);
  }

  /** Whether a step must run only for the items that do reach it. */
  public boolean guarded(Stmt step) {
    return requireNonNull(guards.get(step));
  }

  /** The loop, if all items go through it together. */
  public @Nullable CountedLoop uniformLoop(Stmt statement) {
    CountedLoop loop = code.counted(statement);
    return loop != null
            && !collective.contains(loop.loop().label())
            && (of(loop.start()) | of(loop.end())) == 0
            && !mayNotEnd(loop.start())
            && !mayNotEnd(loop.end())
        ? loop
        : null;
  }

  private boolean together(Stmt statement) {
    if (statement instanceof Stmt.If branch) {
      return !mayNotEnd(branch.condition())
          && Lists.any(
              Rewrites.concat(branch.then(), branch.otherwise()),
              inner ->
                  together(inner)
                      || (inner instanceof Stmt.Loop loop && collective.contains(loop.label())));
    }
    return uniformLoop(statement) != null;
  }

  private void walk(List<Stmt> statements, int depth) {
    for (Stmt statement : statements) {
      if (!together(statement)) {
        step(statement, depth);
      } else if (statement instanceof Stmt.If branch) {
        int inner = of(branch.condition()) == 0 ? depth : depth + 1;
        walk(branch.then(), inner);
        walk(branch.otherwise(), inner);
      } else {
        walk(((Stmt.Loop) statement).body(), depth);
      }
    }
  }

  private void step(Stmt step, int depth) {
    List<Stmt> alone = List.of(step);
    Set<Variable> changed = Stmts.changed(alone);
    boolean guarded =
        Lists.any(changed, it -> !it.local() || depths.getOrDefault(it, depth) < depth)
            || Stmts.any(alone, Stmt.Loop.class::isInstance)
            || Stmts.anyExpression(alone, this::loops);
    // One statement may stand in several places.
    guards.merge(step, guarded, Boolean::logicalOr);
    if (step instanceof Stmt.Declare declare) {
      depths.put(declare.variable(), depth);
      changed.add(declare.variable());
    }
    int mask = ofStep(step);
    for (Variable variable : changed) {
      if ((mask & ~of(variable)) != 0) {
        masks.put(variable, mask | of(variable));
        grew = true;
      }
    }
  }

  /** Whether an expression calls a function that has a loop. */
  public boolean mayNotEnd(Expr expr) {
    return Exprs.any(expr, this::loops);
  }

  private boolean loops(Expr expr) {
    return expr instanceof Expr.Call call && looping.contains(call.callee());
  }
}
