package dev.shadegrown.processor.lower.check;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** Signed quotients and remainders, where the targets' own are wrong or slow. */
final class SignedDivision {

  private final Map<List<Object>, Function> functions = new LinkedHashMap<>();

  /** {@code a % b}, which NVIDIA's Vulkan driver computes as if both were unsigned. */
  Expr remainder(Expr left, Expr right) {
    return call(
        List.of(left.type()),
        "remainder",
        "a % b, which some drivers get wrong for negative operands.",
        left,
        right,
        (a, b) ->
            Exprs.binary(
                Operator.SUBTRACT,
                a,
                Exprs.binary(Operator.MULTIPLY, Exprs.binary(Operator.DIVIDE, a, b), b)));
  }

  /**
   * Divides magnitudes. naga guards a signed divisor with a test of the dividend, so that divisions
   * by one value, such as a grid's width, could not share its reciprocal.
   *
   * @param signed a constant that is false where neither operand can be negative
   */
  Expr byMagnitude(Operator op, Expr left, boolean leftNatural, Expr right, Expr signed) {
    return call(
        List.of(op, leftNatural, signed),
        op == Operator.DIVIDE ? "quotient" : "remainder",
        "",
        left,
        right,
        (a, b) -> {
          Expr plainLeft = Exprs.convert(Scalar.UINT, a);
          Expr result = divide(op, leftNatural ? plainLeft : magnitude(a), magnitude(b));
          if (op == Operator.DIVIDE || !leftNatural) {
            Expr sign =
                op == Operator.REMAINDER ? a : leftNatural ? b : Exprs.binary(Operator.XOR, a, b);
            result =
                new Expr.Select(
                    Exprs.binary(Operator.LESS, sign, Exprs.of(0)),
                    new Expr.Unary('-', result),
                    result);
          }
          return signed.equals(Exprs.TRUE)
              ? result
              : new Expr.Select(
                  signed, result, divide(op, plainLeft, Exprs.convert(Scalar.UINT, b)));
        });
  }

  private static Expr divide(Operator op, Expr left, Expr right) {
    return Exprs.convert(Scalar.INT, Exprs.binary(op, left, right));
  }

  Collection<Function> functions() {
    return functions.values();
  }

  private static Expr magnitude(Expr value) {
    return Exprs.convert(Scalar.UINT, Builtins.abs(value));
  }

  private Expr call(
      List<Object> key, String name, String doc, Expr left, Expr right, BinaryOperator<Expr> body) {
    Function function =
        functions.computeIfAbsent(
            key,
            unused -> {
              Variable a = new Variable("a", left.type(), Variable.Kind.PARAMETER);
              Variable b = new Variable("b", left.type(), Variable.Kind.PARAMETER);
              return new Function(
                  new Signature(name, List.of(a, b), left.type(), false, doc, Span.NONE),
                  List.of(new Stmt.Return(body.apply(a.read(), b.read()), Span.NONE)));
            });
    return new Expr.Call(function.signature(), List.of(left, right), Span.NONE);
  }
}
