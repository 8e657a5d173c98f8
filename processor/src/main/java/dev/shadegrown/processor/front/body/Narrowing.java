package dev.shadegrown.processor.front.body;

import com.sun.source.tree.Tree;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Computes {@code (float) Math.f(x)} in float, where every argument is one that a float holds, or
 * that the function is not sensitive to. Java has most of {@code Math} only for doubles.
 */
final class Narrowing {
  /** These keep order, so rounding their arguments first gives the rounded result. */
  private static final Set<String> MONOTONIC = Set.of("abs", "min", "max", "copySign");

  /** On floats, these give a float exactly. */
  private static final Set<String> EXACT = Set.of("floor", "ceil", "rint", "signum");

  /** Rounding an int or a literal changes these by no more than it changes the argument. */
  private static final Set<String> STABLE =
      Set.of(
          "sqrt",
          "cbrt",
          "square",
          "hypot",
          "log",
          "log10",
          "log1p",
          "exp",
          "expm1",
          "sinh",
          "cosh",
          "tanh",
          "asin",
          "acos",
          "atan",
          "atan2",
          "toRadians",
          "toDegrees");

  /** These have a float form for an int too, which keeps all its bits. */
  private static final Set<String> PERIODIC = Set.of("sin", "cos", "tan");

  private final Frame f;
  private final Tree at;

  private Narrowing(Frame f, Tree at) {
    this.f = f;
    this.at = at;
  }

  /**
   * A float expression for a double one, or null if it must be computed in double.
   *
   * @param rounded whether the value is about to be rounded to a float; if not, it must be exact
   */
  static @Nullable Expr of(Frame f, Expr value, boolean rounded, Tree at) {
    return (rounded ? narrows(value) : isFloat(value)) ? new Narrowing(f, at).narrow(value) : null;
  }

  /** Whether a double is always a float, and floats can compute it. */
  private static boolean isFloat(Expr value) {
    if (value instanceof Expr.Literal literal) {
      return literal.value().equals((double) number(literal).floatValue());
    } else if (value instanceof Expr.Convert convert) {
      return convert.operand().type() == Scalar.FLOAT;
    }
    return (passesThrough(value) || EXACT.contains(nameOf(value)))
        && Lists.all(doubles(value), Narrowing::isFloat);
  }

  /** Whether floats give its rounded value, as accurately as they give anything. */
  private static boolean narrows(Expr value) {
    if (value instanceof Expr.Literal || isInt(value) || isFloat(value)) {
      return true;
    } else if (passesThrough(value)) {
      return Lists.all(doubles(value), Narrowing::narrows);
    }
    String name = nameOf(value);
    List<Expr> operands = value.operands();
    if (name.equals("pow")) {
      return isBase(operands.get(0)) && isExponent(operands.get(1));
    } else if (PERIODIC.contains(name)) {
      return isFloat(operands.get(0)) || isInt(operands.get(0));
    } else if (name.equals("IEEEremainder")) {
      return Lists.all(operands, Narrowing::isFloat);
    }
    return STABLE.contains(name)
        && Lists.all(operands, operand -> isFloat(operand) || isInt(operand) || isNormal(operand));
  }

  /** A power multiplies the base's relative error by the exponent, which is small for these. */
  private static boolean isBase(Expr base) {
    return isFloat(base)
        || isInt(base)
        || (isNormal(base) && Math.abs(Math.log(Math.abs(number(base).doubleValue()))) > 0.5);
  }

  private static boolean isExponent(Expr exponent) {
    // A broken exponent must not round to a whole one, which a negative base would accept.
    return isFloat(exponent)
        || isInt(exponent)
        || (isNormal(exponent) && number(exponent).floatValue() % 1 != 0);
  }

  private static boolean isInt(Expr value) {
    return value instanceof Expr.Convert convert && convert.operand().type() == Scalar.INT;
  }

  /** Whether it is a literal that rounds to a normal float. */
  private static boolean isNormal(Expr value) {
    return value instanceof Expr.Literal && fitsFloat(number(value).doubleValue());
  }

  static boolean fitsFloat(double value) {
    return Math.abs(value) >= Float.MIN_NORMAL && Math.abs(value) <= Float.MAX_VALUE;
  }

  private static boolean passesThrough(Expr value) {
    return value instanceof Expr.Unary
        || value instanceof Expr.Select
        || MONOTONIC.contains(nameOf(value));
  }

  private static List<Expr> doubles(Expr value) {
    return Lists.filter(value.operands(), operand -> operand.type() == Scalar.DOUBLE);
  }

  private static Number number(Expr literal) {
    return (Number) ((Expr.Literal) literal).value();
  }

  private static String nameOf(Expr value) {
    return value instanceof Expr.Apply apply && apply.builtin().inLibrary()
        ? apply.builtin().name()
        : "";
  }

  private Expr narrow(Expr value) {
    if (value instanceof Expr.Literal) {
      return Exprs.of(number(value).floatValue());
    } else if (value instanceof Expr.Convert convert) {
      return Exprs.convert(Scalar.FLOAT, convert.operand());
    }
    String name = nameOf(value);
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : value.operands()) {
      boolean whole =
          isInt(operand)
              && (PERIODIC.contains(name) || (name.equals("pow") && !operands.isEmpty()));
      operands.add(
          whole
              ? operand.operands().get(0)
              : operand.type() == Scalar.DOUBLE ? narrow(operand) : operand);
    }
    return name.isEmpty()
        ? value.withOperands(operands)
        : JdkCalls.prelude(f, "JavaMath", name, at, operands.toArray(new Expr[0]));
  }
}
