package dev.shadegrown.processor.lower.structure;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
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

  private record Measured(Expr expr, int depth) {}

  private final Target target;

  private Hoisting(Target target) {
    this.target = target;
  }

  static List<Stmt> hoist(List<Stmt> body, Target target) {
    return Stmts.flatMap(body, new Hoisting(target)::statement);
  }

  private List<Stmt> statement(Stmt statement) {
    List<Stmt> before = new ArrayList<>();
    if (statement instanceof Stmt.Loop loop) {
      Expr condition = expression(loop.condition(), before).expr();
      List<Stmt> update = new ArrayList<>(loop.update());
      Expr repeat = expression(loop.repeat(), update).expr();
      if (!before.isEmpty()) {
        before.addAll(LoopShaping.leaveUnless(condition, loop));
        condition = Exprs.TRUE;
      }
      before.addAll(loop.body());
      return List.of(LoopShaping.with(loop, loop.init(), condition, before, update, repeat));
    }
    List<Expr> own = Lists.map(statement.expressions(), e -> expression(e, before).expr());
    before.add(statement.with(own, statement.blocks()));
    return before;
  }

  private Measured expression(Expr expr, List<Stmt> before) {
    List<Expr> operands = new ArrayList<>();
    int depth = 0;
    for (Expr original : expr.operands()) {
      Measured operand = expression(original, before);
      boolean repeated = target.uses(expr, operands.size()) > 1 && copyable(expr, operands.size());
      boolean deep = operand.depth() >= MAX_DEPTH && Exprs.root(original) == null;
      if (repeated || deep) {
        operands.add(Rewrites.hold("part", operand.expr(), before));
      } else {
        operands.add(operand.expr());
        depth = Math.max(depth, operand.depth());
      }
    }
    return new Measured(operands.isEmpty() ? expr : expr.withOperands(operands), depth + 1);
  }

  private static boolean copyable(Expr expr, int index) {
    Expr operand = expr.operands().get(index);
    return !Rewrites.trivial(operand)
        && !operand.type().mutable()
        && !(expr instanceof Expr.Apply apply && apply.builtin().constant().contains(index));
  }
}
