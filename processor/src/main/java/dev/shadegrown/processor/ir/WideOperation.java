package dev.shadegrown.processor.ir;

import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An operator, a cast or a method of {@code Math} that a {@link Library} defines.
 *
 * @param name that of the prelude's method, such as {@code add}, {@code toDouble} or {@code exp}
 */
public record WideOperation(String name, List<Type> operands) {
  private static final Set<String> COSTLY =
      Set.of(
          "divide",
          "nearQuotient",
          "remainder",
          "unsignedQuotient",
          "IEEEremainder",
          "sqrt",
          "cbrt",
          "hypot",
          "fma",
          "exp",
          "expm1",
          "log",
          "log10",
          "log1p",
          "pow",
          "sin",
          "cos",
          "tan",
          "asin",
          "acos",
          "atan",
          "atan2",
          "sinh",
          "cosh",
          "tanh");

  /** The operation that an expression itself is, else null. */
  public static @Nullable WideOperation of(Expr expr) {
    String name = nameOf(expr);
    return name == null ? null : new WideOperation(name, Lists.map(expr.operands(), Expr::type));
  }

  private static @Nullable String nameOf(Expr expr) {
    if (expr instanceof Expr.Binary binary) {
      return binary.left().type().wide() ? nameOf(binary.op()) : null;
    } else if (expr instanceof Expr.Unary unary) {
      return !unary.type().wide() ? null : unary.symbol() == '-' ? "negate" : "not";
    } else if (expr instanceof Expr.Convert convert) {
      Type from = convert.operand().type();
      // To or from a vector, the two words are only renamed.
      boolean computes =
          (from.wide() || convert.type().wide())
              && from instanceof Scalar
              && convert.type() instanceof Scalar;
      return computes ? castTo(convert.type().scalar()) : null;
    }
    return expr instanceof Expr.Apply apply && apply.builtin().inLibrary()
        ? apply.builtin().name()
        : null;
  }

  private static String castTo(Scalar type) {
    return switch (type) {
      case LONG -> "toLong";
      case DOUBLE -> "toDouble";
      case FLOAT -> "toFloat";
      default -> "toInt";
    };
  }

  private static String nameOf(Operator op) {
    return switch (op) {
      case SHIFT_LEFT -> "shiftLeft";
      case SHIFT_RIGHT -> "shiftRight";
      case NOT_EQUAL -> "notEqual";
      case LESS_EQUAL -> "lessEqual";
      case GREATER_EQUAL -> "greaterEqual";
      default -> op.name().toLowerCase(Locale.ROOT);
    };
  }

  /** About how many nodes an expression itself becomes in the portable form, with calls inlined. */
  public static int size(Expr expr) {
    WideOperation operation = of(expr);
    if (operation == null) {
      return 1;
    }
    int unit = operation.operands.contains(Scalar.DOUBLE) ? 10 : 1;
    return switch (operation.name) {
      case "negate", "not", "and", "or", "xor", "abs", "copySign" -> 4;
      case "doubleToRawLongBits", "longBitsToDouble" -> 1;
      case "add", "subtract", "shiftLeft", "shiftRight", "shiftRightUnsigned" -> 30 * unit;
      case "multiply", "product" -> 70 * unit;
      case "hornerStep", "divide", "nearQuotient", "sqrt", "fma" -> 1100;
      case "remainder", "unsignedQuotient" -> 1100;
      default -> COSTLY.contains(operation.name) ? 5000 : 10 * unit;
    };
  }

  /** The same on a device that has the operation's types. */
  public static int nativeSize(Expr expr) {
    int portable = size(expr);
    return isCostly(expr) ? portable / 40 : Math.min(portable, 2);
  }

  /** Whether an expression itself is too long to compute where its result may not be wanted. */
  public static boolean isCostly(Expr expr) {
    String name = nameOf(expr);
    return name != null && COSTLY.contains(name);
  }
}
