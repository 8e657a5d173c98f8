package dev.shadegrown.processor.analyse.item;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An {@code int} expression as a sum of products. Its arithmetic wraps as Java's does, so equal
 * polynomials have equal values.
 *
 * @param terms the coefficient of each product; a product gives the power of each of its factors,
 *     which are variables, or operations that are not {@code + - *}
 */
public record Polynomial(Map<Map<Expr, Integer>, Integer> terms) {
  /** A larger product of sums is left as one factor. */
  private static final int MAX_TERMS = 32;

  private static final Polynomial ZERO = new Polynomial(Map.of());

  public static Polynomial of(Expr expr) {
    Integer literal = Exprs.intValue(expr);
    if (literal != null) {
      return constant(literal);
    } else if (expr instanceof Expr.Convert && Exprs.word(expr.operands().get(0).type())) {
      return of(expr.operands().get(0));
    } else if (expr instanceof Expr.Unary unary && unary.symbol() == '-') {
      return ZERO.plus(of(unary.operand()), -1);
    } else if (expr instanceof Expr.Binary binary) {
      Integer shift = Exprs.intValue(binary.right());
      if (binary.op() == Operator.ADD || binary.op() == Operator.SUBTRACT) {
        return of(binary.left()).plus(of(binary.right()), binary.op() == Operator.ADD ? 1 : -1);
      } else if (binary.op() == Operator.SHIFT_LEFT && shift != null) {
        return ZERO.plus(of(binary.left()), 1 << shift);
      } else if (binary.op() == Operator.MULTIPLY) {
        Polynomial left = of(binary.left());
        Polynomial right = of(binary.right());
        if (left.terms.size() * right.terms.size() <= MAX_TERMS) {
          return left.times(right);
        }
      }
    }
    return new Polynomial(Map.of(Map.of(expr, 1), 1));
  }

  private static Polynomial constant(int value) {
    return value == 0 ? ZERO : new Polynomial(Map.of(Map.of(), value));
  }

  /** Its value, if it has no factor. */
  public @Nullable Integer constant() {
    return terms.isEmpty() ? Integer.valueOf(0) : terms.size() == 1 ? terms.get(Map.of()) : null;
  }

  /** The most factors in any term. */
  public int degree() {
    int degree = 0;
    for (Map<Expr, Integer> product : terms.keySet()) {
      degree = Math.max(degree, product.values().stream().reduce(0, Integer::sum));
    }
    return degree;
  }

  /** How much it grows when a variable grows by one; null unless it is affine in that variable. */
  public @Nullable Polynomial stride(Variable variable) {
    Expr read = variable.read();
    Map<Map<Expr, Integer>, Integer> stride = new LinkedHashMap<>();
    for (Map.Entry<Map<Expr, Integer>, Integer> term : terms.entrySet()) {
      Map<Expr, Integer> others = new LinkedHashMap<>(term.getKey());
      Integer power = others.remove(read);
      if ((power != null && power > 1)
          || Lists.any(others.keySet(), factor -> Exprs.any(factor, read::equals))) {
        return null;
      } else if (power != null) {
        stride.put(others, term.getValue());
      }
    }
    return new Polynomial(stride);
  }

  /** What is left when a variable, in which it is affine, is zero. */
  public Polynomial without(Variable variable) {
    Map<Map<Expr, Integer>, Integer> rest = new LinkedHashMap<>(terms);
    rest.keySet().removeIf(product -> product.containsKey(variable.read()));
    return new Polynomial(rest);
  }

  public Expr toExpr() {
    Expr sum = Exprs.of(0);
    for (Map.Entry<Map<Expr, Integer>, Integer> term : terms.entrySet()) {
      Expr product = Exprs.of(term.getValue());
      for (Map.Entry<Expr, Integer> factor : term.getKey().entrySet()) {
        for (int i = 0; i < factor.getValue(); i++) {
          product =
              Exprs.binary(Operator.MULTIPLY, product, Exprs.convert(Scalar.INT, factor.getKey()));
        }
      }
      sum = Exprs.binary(Operator.ADD, sum, product);
    }
    return sum;
  }

  public Polynomial minus(Polynomial other) {
    return plus(other, -1);
  }

  private Polynomial plus(Polynomial other, int scale) {
    Map<Map<Expr, Integer>, Integer> sum = new LinkedHashMap<>(terms);
    other.terms.forEach((product, coefficient) -> add(sum, product, coefficient * scale));
    return new Polynomial(sum);
  }

  private Polynomial times(Polynomial other) {
    Map<Map<Expr, Integer>, Integer> sum = new LinkedHashMap<>();
    terms.forEach(
        (left, a) ->
            other.terms.forEach(
                (right, b) -> {
                  Map<Expr, Integer> product = new LinkedHashMap<>(left);
                  right.forEach((factor, power) -> product.merge(factor, power, Integer::sum));
                  add(sum, product, a * b);
                }));
    return new Polynomial(sum);
  }

  private static void add(
      Map<Map<Expr, Integer>, Integer> sum, Map<Expr, Integer> product, int coefficient) {
    if (sum.merge(product, coefficient, Integer::sum) == 0) {
      sum.remove(product);
    }
  }
}
