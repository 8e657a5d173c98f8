package dev.shadegrown.processor.front.constant;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Vectors, matrices, arrays and structs as the interpreter holds them. */
final class Composites {
  private Composites() {}

  static Object[] of(int size, IntFunction<Object> part) {
    return IntStream.range(0, size).mapToObj(part).toArray();
  }

  /** A part of a composite; a scalar stands for all of them. */
  static Object part(Object value, int index) {
    return value instanceof Object[] parts ? parts[index] : value;
  }

  static Object copy(Object value) {
    return value instanceof Object[] parts ? of(parts.length, i -> copy(parts[i])) : value;
  }

  static Object map(Object value, UnaryOperator<Object> function) {
    return value instanceof Object[] parts
        ? of(parts.length, i -> map(parts[i], function))
        : function.apply(value);
  }

  static Object zero(Type type) {
    return Exprs.zero(type) instanceof Expr.Literal literal
        ? literal.value()
        : of(size(type), i -> zero(partType(type, i)));
  }

  static Object construct(Type type, List<Object> operands) {
    if (operands.isEmpty()) {
      return zero(type);
    }
    if (type.scalar() == Scalar.VOID) {
      return copy(operands.toArray());
    }
    List<Object> scalars = new ArrayList<>();
    operands.forEach(
        operand ->
            scalars.addAll(
                operand instanceof Object[] parts ? Arrays.asList(parts) : List.of(operand)));
    if (type instanceof Type.Matrix matrix) {
      return of(matrix.columns(), c -> of(matrix.rows(), r -> scalars.get(c * matrix.rows() + r)));
    }
    return of(size(type), i -> scalars.get(i % scalars.size()));
  }

  static Object binary(Expr.Binary binary, Object left, Object right) {
    Type a = binary.left().type();
    Type b = binary.right().type();
    if (binary.op() == Operator.MULTIPLY
        && !(a instanceof Scalar)
        && b instanceof Type.Matrix matrix) {
      return of(matrix.columns(), c -> combine(left, part(right, c)));
    }
    if (a instanceof Type.Matrix && b instanceof Type.Vector) {
      return combine(left, right);
    }
    return zip(binary.op(), a.scalar(), left, right);
  }

  /** The sum of columns (or of components) times weights. */
  private static Object combine(Object columns, Object weights) {
    Object sum = zip(Operator.MULTIPLY, Scalar.FLOAT, part(columns, 0), part(weights, 0));
    for (int i = 1; i < ((Object[]) weights).length; i++) {
      sum =
          zip(
              Operator.ADD,
              Scalar.FLOAT,
              sum,
              zip(Operator.MULTIPLY, Scalar.FLOAT, part(columns, i), part(weights, i)));
    }
    return sum;
  }

  private static Object zip(Operator op, Scalar type, Object left, Object right) {
    return (left instanceof Object[] ? left : right) instanceof Object[] parts
        ? of(parts.length, i -> zip(op, type, part(left, i), part(right, i)))
        : ScalarMath.binary(op, type, left, right);
  }

  /** The shortest constant expression with this value. */
  static Expr toExpr(Type type, Object value) {
    if (!(value instanceof Object[] parts)) {
      return new Expr.Literal(type, value);
    }
    boolean splat = type instanceof Type.Vector && Arrays.stream(parts).distinct().count() == 1;
    return new Expr.Construct(
        type, Lists.generate(splat ? 1 : parts.length, i -> toExpr(partType(type, i), parts[i])));
  }

  private static int size(Type type) {
    if (type instanceof Type.Struct struct) {
      return struct.members().size();
    }
    if (type instanceof Type.Array array) {
      return array.length();
    }
    return type instanceof Type.Matrix matrix ? matrix.columns() : ((Type.Vector) type).size();
  }

  private static Type partType(Type type, int index) {
    return type instanceof Type.Struct struct ? struct.members().get(index).type() : type.indexed();
  }
}
