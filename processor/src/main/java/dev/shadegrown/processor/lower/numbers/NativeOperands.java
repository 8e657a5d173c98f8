package dev.shadegrown.processor.lower.numbers;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shadegrown.Stage;
import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
  private static final String BARRIER =
      "vec2i(i32($0), i32(min(u32(($0) >> 32u), 0xfffffffeu | ($1))))";

  private static final String HIDE = "vec2i(($0).x, ($0).y ^ i32($1))";

  /** Zero, but not to the driver; null where the entries have no such value. */
  private final @Nullable Expr unknownZero;

  NativeOperands(Program program, ShaderInterface shader) {
    Variable dispatch = shader.generated().dispatch();
    boolean computes = Lists.all(program.entries(), entry -> entry.decl().stage() == Stage.COMPUTE);
    // No dispatch has the number 0.
    unknownZero =
        dispatch == null || !computes
            ? null
            : new Expr.Convert(
                Scalar.UINT, Exprs.binary(Operator.EQUAL, dispatch.read(), Exprs.unsigned(0)));
  }

  /**
   * Hides from the driver what it would draw wrong conclusions from: {@code x * 0} is not always 0,
   * nor {@code x - x}, and {@code x / 7} is not {@code x * (1 / 7)}.
   */
  Expr hideConstants(Expr expr) {
    if (unknownZero == null) {
      return expr;
    }
    if (expr instanceof Expr.Binary binary
        && binary.left().type() == Scalar.DOUBLE
        && binary.op() != Operator.ADD
        && binary.op() != Operator.MULTIPLY) {
      boolean plain =
          binary.right() instanceof Expr.Literal
              ? binary.op() != Operator.DIVIDE
              : binary.right() instanceof Expr.Binary product
                  && product.op() == Operator.MULTIPLY
                  && binary.op() == Operator.SUBTRACT;
      return plain ? expr : binary.withOperands(List.of(binary.left(), hide(binary.right())));
    }
    return expr.type() == Scalar.DOUBLE && maySurprise(expr) ? hide(expr) : expr;
  }

  private static boolean maySurprise(Expr value) {
    if (value instanceof Expr.Literal literal) {
      return !Double.isFinite(1 / (Double) literal.value() + (Double) literal.value());
    }
    Variable root = Exprs.root(value);
    return root != null
        ? root.kind() == Variable.Kind.CONSTANT || root.kind() == Variable.Kind.OVERRIDE
        : value instanceof Expr.Apply apply && apply.builtin().name().equals("longBitsToDouble");
  }

  private Expr hide(Expr value) {
    return Rewrites.spell(HIDE, Scalar.DOUBLE, value, requireNonNull(unknownZero));
  }

  Expr around(Expr.Apply call) {
    Expr result = Exprs.mapOperands(call, NativeOperands::join);
    Type type = call.type();
    if (!type.wide()) {
      return result;
    }
    Expr bits = type == Scalar.DOUBLE ? Rewrites.spell("bitcast<i64>($0)", type, result) : result;
    return call.builtin().has(Trait.ROUNDS)
        ? Rewrites.spell(BARRIER, type, bits, requireNonNullElse(unknownZero, Exprs.unsigned(0)))
        : Rewrites.spell(SPLIT, type, bits);
  }

  private static Expr join(Expr operand) {
    Type type = operand.type();
    Expr bits = type.wide() ? Rewrites.spell(JOIN, type, operand) : operand;
    return type == Scalar.DOUBLE ? Rewrites.spell("bitcast<f64>($0)", type, bits) : bits;
  }
}
