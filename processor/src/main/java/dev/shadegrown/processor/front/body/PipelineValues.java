package dev.shadegrown.processor.front.body;

import dev.shadegrown.processor.front.constant.Evaluator;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ints that are known once the pipeline is made: arithmetic on {@code @Constant}s. */
final class PipelineValues {
  private final Evaluator evaluator;
  private final Map<Variable, Expr> locals = new HashMap<>();

  PipelineValues(Evaluator evaluator) {
    this.evaluator = evaluator;
  }

  /** Notes the value of a local that is never assigned again. */
  void define(Variable local, Expr value) {
    Expr known = value.type() == Scalar.INT ? arithmetic(value) : null;
    if (known != null) {
      locals.put(local, known);
    }
  }

  /**
   * A constant of any type as literals, or such an int in a form that equal ones share; else null.
   */
  @Nullable Expr of(Expr value) {
    Expr constant = evaluator.valueOf(value);
    return constant != null || value.type() != Scalar.INT ? constant : arithmetic(value);
  }

  private @Nullable Expr arithmetic(Expr value) {
    if (value instanceof Expr.Read read) {
      return read.variable().kind() == Variable.Kind.OVERRIDE ? read : locals.get(read.variable());
    }
    if (!(value instanceof Expr.Binary binary)) {
      return null;
    }
    Expr left = of(binary.left());
    Expr right = left == null ? null : of(binary.right());
    if (left == null
        || right == null
        || (left instanceof Expr.Literal && right instanceof Expr.Literal)) {
      return null;
    }
    Integer divisor = Exprs.intValue(right);
    return binary.op().divides() && (divisor == null || divisor < 1)
        ? null
        : Exprs.binary(binary.op(), left, right);
  }
}
