package dev.shadegrown.processor.front.body;

import dev.shadegrown.internal.Operation;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type.Scalar;
import org.jspecify.annotations.Nullable;

/** Finds the longs by which Java spells an unsigned int, which need no 64-bit arithmetic. */
final class UnsignedWords {
  private UnsignedWords() {}

  /** The low word of a long whose high word is certainly 0; else null. */
  static @Nullable Expr of(Expr value) {
    if (value instanceof Expr.Apply apply && apply.builtin().operation() == Operation.ZERO_EXTEND) {
      return apply.operands().get(0);
    } else if (value instanceof Expr.Literal literal && literal.value() instanceof Long number) {
      return number >>> Integer.SIZE == 0 ? Exprs.of(number.intValue()) : null;
    } else if (value instanceof Expr.Binary binary && binary.op() == Operator.AND) {
      Expr left = low(binary.left());
      Expr right = low(binary.right());
      if (left == null
          || right == null
          || (of(binary.left()) == null && of(binary.right()) == null)) {
        return null;
      }
      return right.equals(Exprs.of(-1))
          ? left
          : left.equals(Exprs.of(-1)) ? right : Exprs.binary(Operator.AND, left, right);
    }
    return null;
  }

  /** The low word of a long that is made from one word; else null. */
  private static @Nullable Expr low(Expr value) {
    return value instanceof Expr.Convert convert && convert.operand().type() == Scalar.INT
        ? convert.operand()
        : of(value);
  }
}
