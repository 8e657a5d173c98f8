package dev.shadegrown.processor.ir;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes and inspects expressions. */
public final class Exprs {
  public static final Expr TRUE = of(true);
  public static final Expr FALSE = of(false);

  private Exprs() {}

  public static Expr of(int value) {
    return new Expr.Literal(Scalar.INT, value);
  }

  public static Expr of(float value) {
    return new Expr.Literal(Scalar.FLOAT, value);
  }

  public static Expr of(boolean value) {
    return new Expr.Literal(Scalar.BOOL, value);
  }

  public static Expr unsigned(int bits) {
    return new Expr.Literal(Scalar.UINT, bits);
  }

  /** The value of an integer or enum literal, else null. */
  public static @Nullable Integer intValue(Expr expr) {
    return expr instanceof Expr.Literal literal && literal.value() instanceof Integer value
        ? value
        : null;
  }

  /** The zero value of a type. */
  public static Expr zero(Type type) {
    if (type instanceof Scalar scalar) {
      Object value =
          switch (scalar) {
            case BOOL -> false;
            case FLOAT, HALF -> Float.valueOf(0);
            case LONG -> Long.valueOf(0);
            case DOUBLE -> Double.valueOf(0);
            default -> Integer.valueOf(0);
          };
      return new Expr.Literal(type, value);
    }
    return type instanceof Type.Enumeration
        ? new Expr.Literal(type, 0)
        : new Expr.Construct(type, List.of());
  }

  /** A binary operation that cannot fail. */
  public static Expr binary(Operator op, Expr left, Expr right) {
    return binary(op, left, right, Span.NONE);
  }

  /** A binary operation, with its type worked out. */
  public static Expr binary(Operator op, Expr left, Expr right, Span span) {
    Type type = resultOf(op, left.type(), right.type());
    Check check = op.divides() && word(type) ? Check.at(span) : Check.NONE;
    return new Expr.Binary(op, left, right, type, span, check);
  }

  /** The sum of two {@code INT}s, with literals and zeros folded. */
  public static Expr sum(Expr left, Expr right) {
    Integer a = intValue(left);
    Integer b = intValue(right);
    if (a != null && b != null) {
      return of(a + b);
    } else if (a != null && a == 0) {
      return right;
    }
    return b != null && b == 0 ? left : binary(Operator.ADD, left, right);
  }

  /** The type that an operator gives for these operands. */
  public static Type resultOf(Operator op, Type left, Type right) {
    if (op.comparison()) {
      return left.withScalar(Scalar.BOOL);
    }
    if (op == Operator.MULTIPLY && right instanceof Type.Matrix matrix) {
      if (left instanceof Type.Matrix first) {
        return new Type.Matrix(matrix.columns(), first.rows());
      }
      return left instanceof Type.Vector ? new Type.Vector(Scalar.FLOAT, matrix.columns()) : right;
    }
    if (left instanceof Type.Matrix matrix && right instanceof Type.Vector) {
      return matrix.column();
    }
    return left instanceof Scalar && !op.shift() ? right : left;
  }

  /** The negation of a condition. Float orderings are not turned round, since NaN fails both. */
  public static Expr not(Expr condition) {
    if (condition instanceof Expr.Literal literal) {
      return of(literal.value().equals(false));
    }
    if (condition instanceof Expr.Unary unary) {
      return unary.operand();
    }
    if (condition instanceof Expr.Binary binary
        && binary.op().comparison()
        && binary.left().type().scalar() != Scalar.FLOAT
        && binary.left().type() != Scalar.DOUBLE) {
      Operator opposite =
          switch (binary.op()) {
            case EQUAL -> Operator.NOT_EQUAL;
            case NOT_EQUAL -> Operator.EQUAL;
            case LESS -> Operator.GREATER_EQUAL;
            case LESS_EQUAL -> Operator.GREATER;
            case GREATER -> Operator.LESS_EQUAL;
            default -> Operator.LESS;
          };
      return binary(opposite, binary.left(), binary.right(), binary.span());
    }
    return new Expr.Unary('!', condition);
  }

  /** {@code &&}, without an operand that is a literal. The other must be safe to drop. */
  public static Expr and(Expr left, Expr right) {
    return left.equals(TRUE) || right.equals(FALSE)
        ? right
        : right.equals(TRUE) || left.equals(FALSE)
            ? left
            : binary(Operator.LOGICAL_AND, left, right);
  }

  /** {@code ||}, in the same way. */
  public static Expr or(Expr left, Expr right) {
    return left.equals(FALSE) || right.equals(TRUE)
        ? right
        : right.equals(FALSE) || left.equals(TRUE)
            ? left
            : binary(Operator.LOGICAL_OR, left, right);
  }

  /** Converts, dropping conversions that cancel or that a literal makes needless. */
  public static Expr convert(Type type, Expr operand) {
    if (operand.type().equals(type)) {
      return operand;
    }
    if (word(type) && word(operand.type())) {
      if (operand instanceof Expr.Literal literal) {
        return new Expr.Literal(type, literal.value());
      }
      if (operand instanceof Expr.Convert inner && word(inner.operand().type())) {
        return convert(type, inner.operand());
      }
    }
    return new Expr.Convert(type, operand);
  }

  /** Whether the components are integers that one 32-bit word holds. */
  public static boolean word(Type type) {
    return switch (type.scalar()) {
      case INT, UINT, BYTE, SHORT, CHAR -> true;
      default -> type instanceof Type.Enumeration;
    };
  }

  /** Whether it is a byte, a short or a char. */
  public static boolean narrow(Type type) {
    return type == Scalar.BYTE || type == Scalar.SHORT || type == Scalar.CHAR;
  }

  /** Brings an int into the range of a {@link #narrow} type, as a cast does. */
  public static Expr truncate(Type type, Expr value) {
    if (type == Scalar.CHAR) {
      return binary(Operator.AND, value, of(0xffff));
    }
    Expr spare = of(type == Scalar.BYTE ? 24 : 16);
    return binary(Operator.SHIFT_RIGHT, binary(Operator.SHIFT_LEFT, value, spare), spare);
  }

  /** Repeats a scalar to the size of {@code like}, if that is a vector. */
  public static Expr splat(Type like, Expr operand) {
    return like instanceof Type.Vector && operand.type() instanceof Scalar scalar
        ? new Expr.Construct(like.withScalar(scalar), List.of(operand))
        : operand;
  }

  /** One component of a vector; a scalar is its own only component. */
  public static Expr component(Expr vector, int index) {
    return vector.type() instanceof Type.Vector
        ? new Expr.Swizzle(vector, "xyzw".substring(index, index + 1))
        : vector;
  }

  /** The length of what is indexed. */
  public static Expr bound(Expr.Index access) {
    Type base = access.base().type();
    if (base instanceof Type.Array array && array.size() != null) {
      return array.size().count();
    }
    int size =
        base instanceof Type.Array array
            ? array.length()
            : base instanceof Type.Matrix matrix ? matrix.columns() : ((Type.Vector) base).size();
    return size == Type.Array.RUNTIME ? new Expr.Length(access.base()) : of(size);
  }

  /** The variable under a place's fields and indices, or null if this is no place. */
  public static @Nullable Variable root(Expr place) {
    if (place instanceof Expr.Read read) {
      return read.variable();
    } else if (place instanceof Expr.Field field) {
      return root(field.base());
    } else if (place instanceof Expr.Index access) {
      return root(access.base());
    }
    boolean step = place instanceof Expr.Swizzle || Atomics.isSlotWord(place);
    return step ? root(place.operands().get(0)) : null;
  }

  /** The indices on the way from a variable to a place, outermost first. */
  public static List<Expr> indices(Expr place) {
    List<Expr> indices =
        place instanceof Expr.Read ? new ArrayList<>() : indices(place.operands().get(0));
    if (place instanceof Expr.Index access) {
      indices.add(access.index());
    }
    return indices;
  }

  /** Whether this expression itself is a call with effects. */
  public static boolean effects(Expr expr) {
    return (expr instanceof Expr.Call call && call.callee().effects())
        || (expr instanceof Expr.Apply apply && apply.builtin().effects());
  }

  /** Whether an expression or any part of it passes the test. */
  public static boolean any(Expr expr, Predicate<Expr> test) {
    if (test.test(expr)) {
      return true;
    } else if (isLeaf(expr)) {
      return false;
    } else if (expr instanceof Expr.Binary binary) {
      return any(binary.left(), test) || any(binary.right(), test);
    }
    List<Expr> operands = expr.operands();
    for (int i = 0; i < operands.size(); i++) {
      if (any(operands.get(i), test)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a store to a variable that passes the test may change an expression's value. */
  public static boolean dependsOn(Expr expr, Predicate<Variable> test) {
    if (expr instanceof Expr.Read read) {
      return test.test(read.variable());
    }
    // A store changes no length, but the length of a row depends on which row it is.
    List<Expr> parts = expr.operands();
    if (expr instanceof Expr.Length) {
      parts = new ArrayList<>();
      for (Expr at = expr.operands().get(0); !at.operands().isEmpty(); at = at.operands().get(0)) {
        parts.addAll(at.operands().subList(1, at.operands().size()));
      }
    }
    return Lists.any(parts, part -> dependsOn(part, test));
  }

  /** Visits every part of an expression, operands first. */
  public static void walk(Expr expr, Consumer<Expr> visitor) {
    if (expr instanceof Expr.Binary binary) {
      walk(binary.left(), visitor);
      walk(binary.right(), visitor);
    } else if (!isLeaf(expr)) {
      List<Expr> operands = expr.operands();
      for (int i = 0; i < operands.size(); i++) {
        walk(operands.get(i), visitor);
      }
    }
    visitor.accept(expr);
  }

  /** Applies a function to each direct operand, keeping the node when none changes. */
  @SuppressWarnings("ReferenceEquality") // A deep comparison at each level would be quadratic.
  public static Expr mapOperands(Expr expr, UnaryOperator<Expr> function) {
    if (isLeaf(expr)) {
      return expr;
    } else if (expr instanceof Expr.Binary it) {
      Expr left = function.apply(it.left());
      Expr right = function.apply(it.right());
      return left == it.left() && right == it.right()
          ? it
          : new Expr.Binary(it.op(), left, right, it.type(), it.span(), it.check());
    }
    List<Expr> operands = expr.operands();
    List<Expr> mapped = Lists.replace(operands, function);
    return mapped == operands ? expr : expr.withOperands(mapped);
  }

  /** Leaves and binary operations are most of all code, so walks take them without a list. */
  public static boolean isLeaf(Expr expr) {
    return expr instanceof Expr.Read || expr instanceof Expr.Literal;
  }
}
