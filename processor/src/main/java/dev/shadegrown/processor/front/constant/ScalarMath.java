package dev.shadegrown.processor.front.constant;

import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type.Scalar;

/** Java's operators and casts on boxed scalars. */
final class ScalarMath {
  private ScalarMath() {}

  static Object binary(Operator op, Scalar type, Object left, Object right) {
    if (left instanceof Boolean a) {
      boolean b = (Boolean) right;
      return switch (op) {
        case AND, LOGICAL_AND -> a && b;
        case OR, LOGICAL_OR -> a || b;
        case EQUAL -> a == b;
        default -> a != b;
      };
    }
    Number a = (Number) left;
    Number b = (Number) right;
    // Rounding a double result gives the float result for these operators, and truncating a long
    // result gives the int result.
    Object result =
        switch (type) {
          case FLOAT, HALF, DOUBLE -> real(op, a.doubleValue(), b.doubleValue());
          case LONG -> whole(op, a.longValue(), b.longValue(), 63);
          case UINT ->
              whole(
                  op,
                  Integer.toUnsignedLong(a.intValue()),
                  Integer.toUnsignedLong(b.intValue()),
                  31);
          default -> whole(op, a.longValue(), b.longValue(), 31);
        };
    return result instanceof Number number ? as(type, number) : result;
  }

  static Object unary(char symbol, Scalar type, Object operand) {
    return switch (symbol) {
      case '!' -> !(Boolean) operand;
      case '~' -> as(type, ~((Number) operand).longValue());
      default -> binary(Operator.MULTIPLY, type, operand, -1);
    };
  }

  static Object convert(Scalar from, Scalar to, Object operand) {
    if (operand instanceof Boolean flag) {
      return to == Scalar.BOOL ? flag : as(to, flag ? 1 : 0);
    }
    Number number = (Number) operand;
    if (to == Scalar.BOOL) {
      return number.doubleValue() != 0;
    }
    if (to == Scalar.UINT && from == Scalar.FLOAT) {
      return (int) Math.max(0, Math.min(number.longValue(), 0xffffffffL));
    }
    return from == Scalar.UINT ? as(to, Integer.toUnsignedLong(number.intValue())) : as(to, number);
  }

  private static Object as(Scalar type, Number number) {
    return switch (type) {
      case FLOAT, HALF -> (Object) number.floatValue();
      case DOUBLE -> (Object) number.doubleValue();
      case LONG -> (Object) number.longValue();
      default -> (Object) number.intValue();
    };
  }

  private static Object real(Operator op, double a, double b) {
    return switch (op) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case REMAINDER -> a % b;
      default -> compare(op, a < b, a == b, a > b);
    };
  }

  private static Object whole(Operator op, long a, long b, int shiftMask) {
    if (op.divides() && b == 0) {
      throw new EvaluationFailure("it divides by zero");
    }
    return switch (op) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case REMAINDER -> a % b;
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case SHIFT_LEFT -> a << (b & shiftMask);
      case SHIFT_RIGHT -> a >> (b & shiftMask);
      default -> compare(op, a < b, a == b, a > b);
    };
  }

  private static boolean compare(Operator op, boolean less, boolean equal, boolean greater) {
    return switch (op) {
      case LESS -> less;
      case LESS_EQUAL -> less || equal;
      case GREATER -> greater;
      case GREATER_EQUAL -> greater || equal;
      case EQUAL -> equal;
      default -> !equal;
    };
  }
}
