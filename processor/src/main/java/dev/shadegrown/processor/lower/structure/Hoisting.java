package dev.shadegrown.processor.lower.structure;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.lower.target.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * Names the values that should not stay inline: an operand that a template repeats, and the parts
 * of an expression so deep that a shader compiler would refuse it or run out of stack.
 */
final class Hoisting {
  static final int MAX_DEPTH = 24;

  private final Target target;

  /** Of the expression that {@link #expression} last returned. */
  private int depth;

  private Hoisting(Target target) {
    this.target = target;
  }

  static List<Stmt> hoist(List<Stmt> body, Target target) {
    return Stmts.flatMap(body, new Hoisting(target)::statement);
  }

  private List<Stmt> statement(Stmt statement) {
    List<Stmt> before = new ArrayList<>();
    if (statement instanceof Stmt.Loop loop) {
      Expr condition = expression(loop.condition(), before);
      List<Stmt> update = new ArrayList<>(loop.update());
      Expr repeat = expression(loop.repeat(), update);
      if (before.isEmpty() && update.size() == loop.update().size()) {
        return List.of(loop);
      } else if (!before.isEmpty()) {
        before.addAll(LoopShaping.leaveUnless(condition, loop));
        condition = Exprs.TRUE;
      }
      before.addAll(loop.body());
      return List.of(LoopShaping.with(loop, loop.init(), condition, before, update, repeat));
    }
    before.add(Stmts.mapOwn(statement, expr -> expression(expr, before)));
    return before;
  }

  private Expr expression(Expr expr, List<Stmt> before) {
    if (Exprs.isLeaf(expr)) {
      depth = 1;
      return expr;
    }
    int held = before.size();
    List<Expr> operands = expr.operands();
    Expr[] parts = new Expr[operands.size()];
    int deepest = 0;
    for (int i = 0; i < parts.length; i++) {
      parts[i] = expression(operands.get(i), before);
      boolean repeated = target.uses(expr, i) > 1 && copyable(expr, i);
      if (repeated || (depth >= MAX_DEPTH && Exprs.root(operands.get(i)) == null)) {
        parts[i] = Rewrites.hold("part", parts[i], before);
      } else {
        deepest = Math.max(deepest, depth);
      }
    }
    depth = deepest + 1;
    return before.size() == held ? expr : expr.withOperands(List.of(parts));
  }

  private static boolean copyable(Expr expr, int index) {
    Expr operand = expr.operands().get(index);
    return !Rewrites.trivial(operand)
        && !operand.type().mutable()
        && !(expr instanceof Expr.Apply apply && apply.builtin().constant().contains(index));
  }
}
