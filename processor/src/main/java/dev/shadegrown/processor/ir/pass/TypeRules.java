package dev.shadegrown.processor.ir.pass;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.Collections;
import java.util.List;

/** The typing rule of each kind of expression, given that its operands are well typed. */
final class TypeRules {
  private TypeRules() {}

  static boolean holds(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      return Exprs.zero(literal.type()) instanceof Expr.Literal zero
          && zero.value().getClass() == literal.value().getClass();
    } else if (expr instanceof Expr.Field field) {
      return field.base().type() instanceof Type.Struct struct
          && field.index() >= 0
          && field.index() < struct.members().size();
    } else if (expr instanceof Expr.Index index) {
      Type base = index.base().type();
      return (base instanceof Type.Array
              || base instanceof Type.Vector
              || base instanceof Type.Matrix)
          && isCount(index.index().type())
          && size(index.index().type()) == 1;
    } else if (expr instanceof Expr.Swizzle swizzle) {
      return swizzle(swizzle);
    } else if (expr instanceof Expr.Length length) {
      return length.array().type() instanceof Type.Array array && array.runtimeSized();
    } else if (expr instanceof Expr.Unary unary) {
      return switch (unary.symbol()) {
        case '!' -> unary.type().scalar() == Scalar.BOOL;
        case '~' -> isInteger(unary.type());
        case '-' -> isNumeric(unary.type()) && unary.type().scalar() != Scalar.UINT;
        default -> false;
      };
    } else if (expr instanceof Expr.Binary binary) {
      return operandsFit(binary.op(), binary.left().type(), binary.right().type())
          && binary
              .type()
              .equals(Exprs.resultOf(binary.op(), binary.left().type(), binary.right().type()));
    } else if (expr instanceof Expr.Select select) {
      Type condition = select.condition().type();
      return (condition == Scalar.BOOL || condition.equals(select.type().withScalar(Scalar.BOOL)))
          && size(select.type()) > 0
          && select.type().equals(select.ifFalse().type());
    } else if (expr instanceof Expr.Convert convert) {
      Type from = convert.operand().type();
      return (size(from) > 0 && size(from) == size(convert.type()))
          || isHeldAs(from, convert.type())
          || isHeldAs(convert.type(), from);
    } else if (expr instanceof Expr.Construct) {
      return expr.operands().isEmpty()
          || constructs(expr.type(), Lists.map(expr.operands(), Expr::type));
    } else if (expr instanceof Expr.Call call) {
      return calls(call);
    }
    return !(expr instanceof Expr.Apply apply) || applies(apply);
  }

  private static boolean swizzle(Expr.Swizzle swizzle) {
    String components = swizzle.components();
    Type base = swizzle.base().type();
    int size = base instanceof Type.Vector vector ? vector.size() : 0;
    return !components.isEmpty()
        && components.length() <= 4
        && components.chars().allMatch(c -> "xyzw".substring(0, size).indexOf(c) >= 0);
  }

  private static boolean operandsFit(Operator op, Type left, Type right) {
    if (op.logical()) {
      return left == Scalar.BOOL && right == Scalar.BOOL;
    } else if (op.shift()) {
      return isInteger(left) && isCount(right) && size(left) == size(right);
    } else if (op.bitwise()) {
      return left.equals(right) && (isInteger(left) || left.scalar() == Scalar.BOOL);
    } else if (op.comparison()) {
      return left.equals(right) && size(left) > 0;
    } else if (!isNumeric(left) || left.scalar() != right.scalar()) {
      return false;
    } else if (op == Operator.MULTIPLY
        && left instanceof Type.Matrix matrix
        && !(right instanceof Scalar)) {
      return matrix.columns() == (right instanceof Type.Matrix other ? other.rows() : size(right));
    } else if (op == Operator.MULTIPLY && right instanceof Type.Matrix matrix) {
      return left instanceof Scalar || size(left) == matrix.rows();
    }
    return left.equals(right) || left instanceof Scalar || right instanceof Scalar;
  }

  private static boolean constructs(Type type, List<Type> parts) {
    if (type instanceof Type.Struct struct) {
      return parts.equals(Lists.map(struct.members(), Type.Member::type));
    } else if (type instanceof Type.Array array) {
      return parts.equals(Collections.nCopies(array.length(), array.element()));
    } else if (type instanceof Type.Matrix matrix) {
      return parts.equals(Collections.nCopies(matrix.columns(), matrix.column()))
          || parts.equals(Collections.nCopies(matrix.columns() * matrix.rows(), Scalar.FLOAT));
    }
    int components = parts.stream().mapToInt(TypeRules::size).sum();
    return Lists.all(parts, part -> size(part) > 0 && part.scalar() == type.scalar())
        && (components == 1 || components == size(type));
  }

  private static boolean calls(Expr.Call call) {
    List<Variable> parameters = call.callee().parameters();
    if (!Lists.map(parameters, Variable::type).equals(Lists.map(call.operands(), Expr::type))) {
      return false;
    }
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i).kind() == Variable.Kind.POINTER
          && !(call.operands().get(i) instanceof Expr.Read read
              && (read.variable().kind() == Variable.Kind.VAR
                  || read.variable().kind() == Variable.Kind.POINTER))) {
        return false;
      }
    }
    return true;
  }

  /** A built-in states its own type, so only the operations that the compiler knows have a rule. */
  private static boolean applies(Expr.Apply apply) {
    List<Type> operands = Lists.map(apply.operands(), Expr::type);
    Type type = apply.type();
    return !operands.contains(Scalar.VOID)
        && switch (apply.builtin().operation()) {
          case ABS -> operands.equals(List.of(type));
          case MIN, MAX -> operands.size() == 2 && operands.get(0).equals(type);
          case CLAMP -> operands.size() == 3 && operands.get(0).equals(type);
          case SELECT ->
              operands.size() == 3
                  && operands.subList(0, 2).equals(List.of(type, type))
                  && operands.get(2).scalar() == Scalar.BOOL;
          case ANY, ALL ->
              type == Scalar.BOOL
                  && operands.size() == 1
                  && operands.get(0).scalar() == Scalar.BOOL;
          default -> true;
        };
  }

  private static boolean isHeldAs(Type wide, Type words) {
    return (wide == Scalar.LONG || wide == Scalar.DOUBLE)
        && words.equals(new Type.Vector(Scalar.INT, 2));
  }

  private static boolean isInteger(Type type) {
    return Exprs.word(type) || type == Scalar.LONG;
  }

  private static boolean isNumeric(Type type) {
    return type.scalar() != Scalar.VOID && type.scalar() != Scalar.BOOL;
  }

  private static boolean isCount(Type type) {
    return type.scalar() == Scalar.INT || type.scalar() == Scalar.UINT;
  }

  /** The components of a scalar, an enum or a vector; 0 for all else. */
  private static int size(Type type) {
    if (type instanceof Type.Vector vector) {
      return vector.size();
    }
    return (type instanceof Scalar && type != Scalar.VOID) || type instanceof Type.Enumeration
        ? 1
        : 0;
  }
}
