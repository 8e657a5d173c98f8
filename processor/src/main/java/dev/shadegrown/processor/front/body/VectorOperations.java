package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.Tree;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.List;
import javax.lang.model.element.ExecutableElement;

/** The built-ins that are operators, constructors and selections in the IR. */
final class VectorOperations {
  private VectorOperations() {}

  static Expr apply(Frame f, String op, ExecutableElement method, List<Expr> operands, Tree at) {
    return switch (op) {
      case "construct" ->
          construct(
              f, requireNonNull(f.context.typeReader.peek(method.getReturnType(), null)), operands);
      case "swizzle" -> swizzle(operands.get(0), method.getSimpleName().toString());
      case "index" -> index(f, operands, at);
      case "neg" -> Operations.unary(f, '-', operands.get(0), at);
      case "~", "!" -> Operations.unary(f, op.charAt(0), operands.get(0), at);
      default -> binary(f, Operator.of(op), operands.get(0), operands.get(1), at);
    };
  }

  private static Expr index(Frame f, List<Expr> operands, Tree at) {
    Expr result = operands.get(0);
    for (Expr index : operands.subList(1, operands.size())) {
      result = Places.element(f, new Value.Data(result), new Value.Data(index), at);
    }
    return result;
  }

  private static Expr swizzle(Expr vector, String name) {
    String from = vector instanceof Expr.Swizzle inner ? inner.components() : "xyzw";
    StringBuilder components = new StringBuilder();
    name.chars().forEach(letter -> components.append(from.charAt("xyzwrgba".indexOf(letter) % 4)));
    return new Expr.Swizzle(
        vector instanceof Expr.Swizzle inner ? inner.base() : vector, components.toString());
  }

  static Expr construct(Frame f, Type type, List<Expr> operands) {
    List<Expr> parts = Lists.map(operands, operand -> components(f, type.scalar(), operand));
    return parts.size() == 1 && parts.get(0).type().equals(type)
        ? parts.get(0)
        : new Expr.Construct(type, parts);
  }

  /** Converts a scalar or a vector to another component type, as Java's casts would. */
  private static Expr components(Frame f, Scalar target, Expr operand) {
    Scalar source = operand.type().scalar();
    return source == target
        ? operand
        : f.fold(Exprs.convert(operand.type().withScalar(target), operand));
  }

  private static Expr binary(Frame f, Operator op, Expr first, Expr second, Tree at) {
    Type wide = first.type() instanceof Scalar ? second.type() : first.type();
    Expr left = components(f, wide.scalar(), first);
    Expr right = op.shift() ? second : components(f, wide.scalar(), second);
    if (wide instanceof Type.Matrix && op == Operator.DIVIDE) {
      return Operations.compute(
          f, Operator.MULTIPLY, left, Operations.compute(f, op, Exprs.of(1f), right, at), at);
    }
    boolean splat =
        op.shift() || op.bitwise() || op.comparison() || (op.divides() && Exprs.word(wide));
    return Operations.compute(
        f,
        op,
        splat ? Exprs.splat(wide, left) : left,
        splat ? Exprs.splat(wide, right) : right,
        at);
  }
}
