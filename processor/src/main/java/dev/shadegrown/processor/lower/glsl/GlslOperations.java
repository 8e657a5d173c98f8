package dev.shadegrown.processor.lower.glsl;

import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Helpers;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.lower.structure.Structuring;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Rewrites the operations that GLSL lacks, spells as calls, or leaves undefined. */
final class GlslOperations {
  private final Helpers helpers = new Helpers();

  private GlslOperations() {}

  static Program lower(Program program) {
    GlslOperations pass = new GlslOperations();
    Map<Variable, Expr> constants = new LinkedHashMap<>();
    program
        .constants()
        .forEach((name, value) -> constants.put(name, Rewrites.bottomUp(value, pass::lower)));
    Program lowered =
        program.mapBodies(
            function -> {
              List<Stmt> body = Rewrites.bottomUp(function.body(), pass::lower);
              return program.library().functions().containsKey(function.signature())
                  ? Rewrites.bottomUp(body, pass::withoutBranch)
                  : body;
            });
    return pass.helpers.addTo(lowered.withConstants(constants));
  }

  private Expr lower(Expr expr) {
    if (expr instanceof Expr.Literal literal
        && literal.value() instanceof Float value
        && !Float.isFinite(value)) {
      return Rewrites.spell(
          "uintBitsToFloat($0)", expr.type(), Exprs.unsigned(Float.floatToIntBits(value)));
    }
    if (expr instanceof Expr.Length length) {
      return Rewrites.spell("$0.length()", Scalar.INT, length.array());
    }
    if (expr instanceof Expr.Unary unary
        && unary.symbol() == '!'
        && unary.type() instanceof Type.Vector) {
      return Rewrites.spell("not($0)", expr.type(), unary.operand());
    }
    if (expr instanceof Expr.Select select && select.condition().type() instanceof Type.Vector) {
      return expr.type().scalar() == Scalar.FLOAT
          ? Rewrites.spell(
              "mix($0, $1, $2)", expr.type(), select.ifFalse(), select.ifTrue(), select.condition())
          : componentWise(
              "choose", expr, parts -> new Expr.Select(parts.get(0), parts.get(1), parts.get(2)));
    }
    return expr instanceof Expr.Binary binary ? binary(binary) : Builtins.withOperator(expr);
  }

  /**
   * ANGLE makes a branch of each {@code ?:} and {@code &&}, and SwiftShader takes exponential time
   * over as many as a loop that computes with doubles would have.
   */
  private Expr withoutBranch(Expr expr) {
    Type type = expr.type();
    if (expr instanceof Expr.Binary test && test.op().logical()) {
      String template =
          test.op() == Operator.LOGICAL_AND ? "all(bvec2($0, $1))" : "any(bvec2($0, $1))";
      return Rewrites.spell(template, type, test.left(), test.right());
    } else if (!(expr instanceof Expr.Select)) {
      return expr;
    }
    String template =
        type == Scalar.BOOL
            ? "any(bvec2(all(bvec2($0, $1)), all(bvec2(!($0), $2))))"
            : type == Scalar.FLOAT ? "mix($2, $1, $0)" : "(($2) ^ ((($1) ^ ($2)) & -int($0)))";
    return helper(
        "choose", expr, parts -> Rewrites.spell(template, type, parts.toArray(new Expr[0])));
  }

  private Expr binary(Expr.Binary binary) {
    Operator op = binary.op();
    Type type = binary.type();
    boolean vector = type instanceof Type.Vector;
    if (op.shift()) {
      return binary.withOperands(List.of(binary.left(), Structuring.maskedCount(binary.right())));
    }
    if (op.comparison() && vector) {
      return Rewrites.spell(comparison(op) + "($0, $1)", type, binary.left(), binary.right());
    }
    if (op.bitwise() && type.scalar() == Scalar.BOOL) {
      Operator logical = op == Operator.AND ? Operator.LOGICAL_AND : Operator.LOGICAL_OR;
      java.util.function.Function<List<Expr>, Expr> apply =
          p -> Exprs.binary(logical, p.get(0), p.get(1));
      return vector
          ? componentWise(op == Operator.AND ? "both" : "either", binary, apply)
          : apply.apply(binary.operands());
    }
    if (op == Operator.REMAINDER && type.scalar() == Scalar.FLOAT) {
      return helper(
          "remainder",
          binary,
          p -> Rewrites.spell("($0 - $1 * trunc($0 / $1))", type, p.get(0), p.get(1)));
    }
    // A remainder that may be negative has become a division by now.
    if (op == Operator.DIVIDE && type.scalar() == Scalar.INT) {
      return vector ? componentWise("divide", binary, this::divide) : divide(binary.operands());
    }
    return binary;
  }

  /** GLSL does not say how a negative quotient rounds. */
  private Expr divide(List<Expr> operands) {
    return helpers.call(
        "divide",
        "a / b as in Java, rounding towards zero.",
        Scalar.INT,
        operands,
        p -> {
          List<Stmt> body = new ArrayList<>();
          String magnitudes = "int(uint(abs($0)) / max(uint(abs($1)), 1u))";
          Expr size =
              Rewrites.hold(
                  "size", Rewrites.spell(magnitudes, Scalar.INT, p.get(0), p.get(1)), body);
          Expr sign = Exprs.binary(Operator.XOR, p.get(0), p.get(1));
          Expr negative = Exprs.binary(Operator.LESS, sign, Exprs.of(0));
          body.addAll(
              Helpers.returning(new Expr.Select(negative, new Expr.Unary('-', size), size)));
          return body;
        });
  }

  private Expr componentWise(
      String name, Expr expr, java.util.function.Function<List<Expr>, Expr> scalar) {
    return helper(
        name,
        expr,
        operands ->
            new Expr.Construct(
                expr.type(),
                Lists.generate(
                    ((Type.Vector) expr.type()).size(),
                    i -> scalar.apply(Lists.map(operands, e -> Exprs.component(e, i))))));
  }

  private Expr helper(String name, Expr expr, java.util.function.Function<List<Expr>, Expr> value) {
    return helpers.call(
        name, "", expr.type(), expr.operands(), p -> Helpers.returning(value.apply(p)));
  }

  private static String comparison(Operator op) {
    return switch (op) {
      case EQUAL -> "equal";
      case NOT_EQUAL -> "notEqual";
      case LESS -> "lessThan";
      case LESS_EQUAL -> "lessThanEqual";
      case GREATER -> "greaterThan";
      default -> "greaterThanEqual";
    };
  }
}
