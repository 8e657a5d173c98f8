package dev.shadegrown.processor.lower.wgsl;

import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.lower.structure.Structuring;
import java.util.List;

/** Rewrites the operations that WGSL types or spells otherwise than the IR. */
final class WgslOperations {
  private WgslOperations() {}

  /**
   * Lowers a body.
   *
   * @param maskShifts whether to mask shift counts, as WGSL promises to and naga does not
   */
  static List<Stmt> lower(List<Stmt> body, boolean maskShifts) {
    return Rewrites.bottomUp(body, expr -> lower(expr, maskShifts));
  }

  private static Expr lower(Expr expr, boolean maskShifts) {
    if (expr instanceof Expr.Length length) {
      Expr words = Rewrites.spell("arrayLength(&$0)", Type.Scalar.UINT, length.array());
      return Exprs.convert(Type.Scalar.INT, words);
    }
    if (expr instanceof Expr.Select select) {
      return Builtins.select(select);
    }
    if (expr instanceof Expr.Binary binary && binary.op().shift()) {
      Expr count = binary.right();
      if (maskShifts || count instanceof Expr.Literal) {
        count = Structuring.maskedCount(count);
      }
      return binary.withOperands(List.of(binary.left(), unsigned(count)));
    }
    return Builtins.withOperator(expr);
  }

  private static Expr unsigned(Expr count) {
    Type type = count.type().withScalar(Type.Scalar.UINT);
    return count instanceof Expr.Construct
        ? new Expr.Construct(type, Lists.map(count.operands(), WgslOperations::unsigned))
        : Exprs.convert(type, count);
  }
}
