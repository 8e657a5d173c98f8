package dev.shadegrown.processor.lower.numbers;

import dev.shadegrown.Stage;
import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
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

  /**
   * Zero, though the driver knows none of its bits. It may take an operation on a number that it
   * knows to be NaN or infinite as undefined.
   */
  private final Expr unknownZero;

  private boolean used;

  private NativeOperands(Variable zero) {
    unknownZero = zero.read();
  }

  /** Null for a shader with a render entry, which has no value that the driver cannot know. */
  static @Nullable NativeOperands of(Program program, ShaderInterface shader) {
    Variable zero = shader.generated().zero();
    boolean computes = Lists.all(program.entries(), entry -> entry.decl().stage() == Stage.COMPUTE);
    return zero == null || !computes ? null : new NativeOperands(zero);
  }

  /** Hides from the driver what it would draw wrong conclusions from. */
  List<Stmt> disguise(List<Stmt> body) {
    List<Stmt> hidden = Rewrites.bottomUp(body, expr -> hideSigns(hideConstants(expr)));
    return Stmts.flatMap(
        hidden,
        step ->
            List.of(
                step instanceof Stmt.Return
                        || step instanceof Stmt.Assign
                        || step instanceof Stmt.Declare
                    ? step.with(
                        Lists.map(step.expressions(), value -> hideIf(value, -1)), step.blocks())
                    : step));
  }

  /**
   * In a module with 64-bit types, NVIDIA's compiler fails on a choice among -1, 0 and 1 by the
   * order of two integers, and the device is lost.
   */
  private Expr hideSigns(Expr expr) {
    if (expr instanceof Expr.Select select) {
      return new Expr.Select(
          select.condition(),
          hideIf(hideIf(select.ifTrue(), -1), 1),
          hideIf(hideIf(select.ifFalse(), -1), 1));
    } else if (expr instanceof Expr.Apply apply
        && apply.type().scalar() == Scalar.INT
        && apply.builtin().name().startsWith("sign")) {
      Type type = apply.type();
      Expr low = Builtins.max(apply.operands().get(0), Exprs.splat(type, hideIf(Exprs.of(-1), -1)));
      return Builtins.min(low, Exprs.splat(type, Exprs.of(1)));
    }
    return expr;
  }

  private Expr hideIf(Expr value, int constant) {
    return value.equals(Exprs.of(constant))
        ? Exprs.binary(Operator.ADD, Exprs.convert(Scalar.INT, unknownZero), value)
        : value;
  }

  /**
   * {@code x * 0} is not always 0, nor is {@code x - x}, and {@code x / 7} is not {@code x * (1 /
   * 7)}.
   */
  private Expr hideConstants(Expr expr) {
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
    return Rewrites.spell(HIDE, Scalar.DOUBLE, value, unknownZero);
  }

  /** Whether any operation has been given native operands. */
  boolean used() {
    return used;
  }

  Expr around(Expr.Apply call) {
    used = true;
    Expr result = Exprs.mapOperands(call, NativeOperands::join);
    Type type = call.type();
    if (!type.wide()) {
      return result;
    }
    Expr bits = type == Scalar.DOUBLE ? Rewrites.spell("bitcast<i64>($0)", type, result) : result;
    return call.builtin().has(Trait.ROUNDS)
        ? Rewrites.spell(BARRIER, type, bits, unknownZero)
        : Rewrites.spell(SPLIT, type, bits);
  }

  private static Expr join(Expr operand) {
    Type type = operand.type();
    Expr bits = type.wide() ? Rewrites.spell(JOIN, type, operand) : operand;
    return type == Scalar.DOUBLE ? Rewrites.spell("bitcast<f64>($0)", type, bits) : bits;
  }
}
