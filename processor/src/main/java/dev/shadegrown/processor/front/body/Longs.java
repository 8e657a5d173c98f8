package dev.shadegrown.processor.front.body;

import com.sun.source.tree.Tree;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Operator;
import java.util.Locale;

/** Operators on {@code long}, which the prelude builds from two words. */
final class Longs {
  private Longs() {}

  static Expr binary(Frame f, Operator op, Expr left, Expr right, Tree at) {
    return switch (op) {
      case EQUAL -> call(f, "equal", left, right, at);
      case NOT_EQUAL -> Exprs.not(call(f, "equal", left, right, at));
      case LESS -> call(f, "less", left, right, at);
      case GREATER_EQUAL -> Exprs.not(call(f, "less", left, right, at));
      case GREATER -> call(f, "less", right, EvaluationOrder.freeze(f, left), at);
      case LESS_EQUAL -> Exprs.not(call(f, "less", right, EvaluationOrder.freeze(f, left), at));
      case SHIFT_LEFT -> call(f, "shiftLeft", left, right, at);
      case SHIFT_RIGHT -> call(f, "shiftRight", left, right, at);
      default -> call(f, op.name().toLowerCase(Locale.ROOT), left, right, at);
    };
  }

  private static Expr call(Frame f, String name, Expr left, Expr right, Tree at) {
    return JdkCalls.prelude(f, "Operators", name, at, left, right);
  }
}
