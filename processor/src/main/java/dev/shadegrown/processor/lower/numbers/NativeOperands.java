package dev.shadegrown.processor.lower.numbers;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.rewrite.Rewrites;

/**
 * Converts around a built-in on {@code i64} or {@code f64}. Between operations both are two words,
 * as GPUs hold them in registers anyway, so that no type or buffer differs between variants.
 */
final class NativeOperands {
  /** naga would extend the sign of a {@code u32} that is converted straight to an {@code i64}. */
  private static final String JOIN = "bitcast<i64>((u64(u32(($0).y)) << 32u) | u64(u32(($0).x)))";

  private static final String SPLIT = "vec2i(i32($0), i32(($0) >> 32u))";

  /**
   * Drivers treat floating algebra as exact, but cannot see through an integer operation. This one
   * changes only one NaN, to another.
   */
  private static final String BARRIER = "vec2i(i32($0), i32(min(u32(($0) >> 32u), 0xfffffffeu)))";

  private NativeOperands() {}

  static Expr around(Expr.Apply call) {
    Expr result = Exprs.mapOperands(call, NativeOperands::join);
    Type type = call.type();
    if (!type.wide()) {
      return result;
    }
    Expr bits = type == Scalar.DOUBLE ? Rewrites.spell("bitcast<i64>($0)", type, result) : result;
    return Rewrites.spell(call.builtin().has(Trait.ROUNDS) ? BARRIER : SPLIT, type, bits);
  }

  private static Expr join(Expr operand) {
    Type type = operand.type();
    Expr bits = type.wide() ? Rewrites.spell(JOIN, type, operand) : operand;
    return type == Scalar.DOUBLE ? Rewrites.spell("bitcast<f64>($0)", type, bits) : bits;
  }
}
