package dev.shadegrown.processor.lower.check;

import dev.shadegrown.processor.analyse.range.FloatInterval;
import dev.shadegrown.processor.analyse.range.Interval;
import dev.shadegrown.processor.analyse.range.RangeFacts;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Uses the GPU's own operation for one of Java's, where the operands' ranges make the two agree.
 */
final class KnownRanges {
  private KnownRanges() {}

  /** Whether {@link #inline} may look at the ranges of a call's operands. */
  static boolean mayInline(Expr.Call call) {
    return RangeFacts.isCast(call) || (call.callee().builtIn() && call.operands().size() == 2);
  }

  /**
   * What a call of the prelude comes to, or null if it is needed.
   *
   * @param operands the call's, lowered
   */
  static @Nullable Expr inline(Expr.Call call, List<Expr> operands, RangeFacts facts) {
    if (RangeFacts.isCast(call)) {
      FloatInterval range = facts.floatRange(call.operands().get(0));
      return range != null && range.fitsInt()
          ? new Expr.Convert(Scalar.INT, operands.get(0))
          : null;
    } else if (!mayInline(call) || !operands.get(0).type().equals(operands.get(1).type())) {
      return null;
    } else if (operands.get(0).type() == Scalar.FLOAT) {
      return call.callee().name().equals("remainder")
          ? remainder(call, operands.get(0), facts)
          : null;
    } else if (operands.get(0).type() != Scalar.INT) {
      return null;
    }
    return switch (call.callee().name()) {
      case "floorMod" -> floored(Operator.REMAINDER, call, operands, facts);
      case "floorDiv" -> floored(Operator.DIVIDE, call, operands, facts);
      case "remainderUnsigned" -> unsigned(Operator.REMAINDER, call, operands, facts);
      case "divideUnsigned" -> unsigned(Operator.DIVIDE, call, operands, facts);
      default -> null;
    };
  }

  private static @Nullable Expr floored(
      Operator op, Expr.Call call, List<Expr> operands, RangeFacts facts) {
    Interval divisor = facts.range(call.operands().get(1));
    Expr a = operands.get(0);
    Integer literal = Exprs.intValue(operands.get(1));
    if (literal != null && literal > 0 && Integer.bitCount(literal) == 1) {
      return op == Operator.REMAINDER
          ? Exprs.binary(Operator.AND, a, Exprs.of(literal - 1))
          : Exprs.binary(Operator.SHIFT_RIGHT, a, Exprs.of(Integer.numberOfTrailingZeros(literal)));
    }
    if (divisor.min() <= 0 || !facts.range(call.operands().get(0)).natural()) {
      return null;
    }
    return op == Operator.DIVIDE
        ? Builtins.naturalQuotient(a, operands.get(1))
        : Exprs.binary(op, a, operands.get(1));
  }

  private static @Nullable Expr unsigned(
      Operator op, Expr.Call call, List<Expr> operands, RangeFacts facts) {
    if (!facts.range(call.operands().get(1)).excludesZero()) {
      return null;
    }
    Expr result =
        Exprs.binary(
            op,
            Exprs.convert(Scalar.UINT, operands.get(0)),
            Exprs.convert(Scalar.UINT, operands.get(1)));
    return Exprs.convert(Scalar.INT, result);
  }

  /**
   * Scaling by a power of two is exact, and so is the fraction of a number that is not negative.
   */
  private static @Nullable Expr remainder(Expr.Call call, Expr a, RangeFacts facts) {
    FloatInterval range = facts.floatRange(call.operands().get(0));
    if (range == null
        || range.min() < 0
        || range.max() > Float.MAX_VALUE
        || !(call.operands().get(1) instanceof Expr.Literal literal
            && literal.value() instanceof Float b)
        || b < 1
        || b > 0x1p24f
        || b != Math.scalb(1f, Math.getExponent(b))) {
      return null;
    }
    return b == 1
        ? Rewrites.spell("fract($0)", Scalar.FLOAT, a)
        : Rewrites.spell("(fract(($0) * ($1)) * ($2))", Scalar.FLOAT, a, Exprs.of(1 / b), literal);
  }
}
