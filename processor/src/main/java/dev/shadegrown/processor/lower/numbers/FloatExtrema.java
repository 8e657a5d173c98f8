package dev.shadegrown.processor.lower.numbers;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Helpers;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes {@code Math.min} and {@code max} of floats give NaN if an operand is, where the targets' own
 * give the other operand. Only operands that can be NaN are tested.
 */
public final class FloatExtrema {
  private static final Builtin MAGNITUDE = Builtin.of("magnitudeBits", "(bitcast<i32>($0) & 0x7fffffff)", "(floatBitsToInt($0) & 0x7fffffff)");

  private final Helpers helpers = new Helpers();
  private final Map<Variable, Expr> constants; private final Map<Variable, Double> bounds = new HashMap<>();

  private FloatExtrema(Program program) {
    constants = program.constants();
  }

  public static Program lower(Program program) {
    FloatExtrema pass = new FloatExtrema(program);
    return pass.helpers.addTo(program.mapBodies(function -> pass.lower(function.body())));
  }

  private List<Stmt> lower(List<Stmt> body) {
    if (!Stmts.any(body, statement -> Lists.any(statement.expressions(), expr -> Exprs.any(expr, FloatExtrema::keepsNaN)))) {
      return body;
    }
    Stmts.walk(
        body,
        statement -> {
          if (statement instanceof Stmt.Declare let && let.variable().kind() == Variable.Kind.LET && let.value().type() == Scalar.FLOAT) { bounds.put(let.variable(), bound(let.value()));
          }
        });
    return Rewrites.bottomUp(body, expr -> keepsNaN(expr) ? lower((Expr.Apply) expr) : expr);
  }

  private static boolean keepsNaN(Expr expr) {
    return expr instanceof Expr.Apply apply && apply.builtin().has(Trait.KEEPS_NAN);
  }

  private Expr lower(Expr.Apply call) {
    Expr a = call.operands().get(0);
    Expr b = call.operands().get(1);
    if (isBounded(a) && isBounded(b)) {
      return call;
    }
    boolean one = isBounded(a) || isBounded(b);
    return helpers.call(
        call.builtin().name().concat(one ? "WithNumber" : "OrNaN"),
        one ? "As in Java, NaN if a is." : "As in Java, NaN if a or b is.",
        Scalar.FLOAT,
        isBounded(a) ? List.of(b, a) : List.of(a, b),
        operands -> {
          Expr size = magnitude(operands.get(0));
          Expr largest = one ? size : Builtins.max(size, magnitude(operands.get(1)));
          Expr undefined = Exprs.binary(Operator.GREATER, largest, Exprs.of(0x7F800000));
          Expr nan = one ? operands.get(0) : Exprs.of(Float.NaN);
          return Helpers.returning(new Expr.Select(undefined, nan, call.withOperands(operands)));
        });
  }

  private static Expr magnitude(Expr value) {
    return new Expr.Apply(MAGNITUDE, List.of(value), Scalar.INT, Span.NONE);
  }

  private boolean isBounded(Expr value) {
    return bound(value) < Float.MAX_VALUE;
  }

  /** A limit on the size of a float that is made from integers and constants; else NaN. */
  private double bound(Expr value) {
    if (value instanceof Expr.Literal literal) {
      return Math.abs(((Number) literal.value()).doubleValue());
    } else if (value instanceof Expr.Read read) {
      Expr constant = constants.get(read.variable());
      return constant != null ? bound(constant) : bounds.getOrDefault(read.variable(), Double.NaN);
    } else if (value instanceof Expr.Convert convert) {
      return Exprs.word(convert.operand().type()) ? 0x1p32 : Double.NaN;
    } else if (value instanceof Expr.Unary || keepsNaN(value)) {
      return Math.max(bound(value.operands().get(0)), value instanceof Expr.Unary ? 0 : bound(value.operands().get(1)));
    } else if (!(value instanceof Expr.Binary)) {
      return Double.NaN;
    }
    Expr.Binary binary = (Expr.Binary) value;
    double right = bound(binary.right());
    double result =
        switch (binary.op()) {
          case ADD, SUBTRACT -> bound(binary.left()) + right;
          case MULTIPLY -> bound(binary.left()) * right;
          default -> binary.right() instanceof Expr.Literal ? bound(binary.left()) / right : Double.NaN;
        };
    return result < Float.MAX_VALUE / 2 ? result : Double.NaN;
  }
}
