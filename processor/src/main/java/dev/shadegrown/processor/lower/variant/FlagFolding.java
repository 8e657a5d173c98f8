package dev.shadegrown.processor.lower.variant;

import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.VariantFlags;
import dev.shadegrown.processor.ir.rewrite.DeadFunctions;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.List;

/** Gives a variant flag its value, and removes the code that this leaves unreachable. */
public final class FlagFolding {
  private FlagFolding() {}

  /** The portable variant, which has every flag off. */
  public static Program portable(Program program) {
    if (Lists.all(program.functions(), function -> VariantFlags.in(function).isEmpty())) {
      return program;
    }
    Program folded =
        program.mapBodies(
            function -> {
              List<Stmt> body = function.body();
              for (VariantFlag flag : VariantFlags.in(function)) {
                body = fold(body, flag, false);
              }
              return body;
            });
    return DeadFunctions.remove(folded, Lists.map(program.entries(), Program.Entry::signature));
  }

  static List<Stmt> fold(List<Stmt> body, VariantFlag flag, boolean on) {
    return reachable(
        Rewrites.bottomUp(
            body, expr -> VariantFlags.of(expr) == flag ? Exprs.of(on) : simplify(expr)));
  }

  /** Passes may have negated a flag's test, or joined it to another. */
  private static Expr simplify(Expr expr) {
    if (expr instanceof Expr.Unary unary
        && unary.symbol() == '!'
        && unary.operand() instanceof Expr.Literal) {
      return Exprs.not(unary.operand());
    } else if (expr instanceof Expr.Binary binary
        && binary.op().logical()
        && binary.left() instanceof Expr.Literal left) {
      return left.equals(Exprs.of(binary.op() == Operator.LOGICAL_AND)) ? binary.right() : left;
    }
    return expr;
  }

  private static List<Stmt> reachable(List<Stmt> statements) {
    List<Stmt> result = new ArrayList<>();
    for (int i = 0; i < statements.size() && !Stmts.endsInJump(result); i++) {
      Stmt statement = statements.get(i);
      if (statement instanceof Stmt.If branch && branch.condition() instanceof Expr.Literal known) {
        result.addAll(reachable(known.equals(Exprs.TRUE) ? branch.then() : branch.otherwise()));
      } else {
        result.add(Stmts.mapBlocks(statement, FlagFolding::reachable));
      }
    }
    return result;
  }
}
