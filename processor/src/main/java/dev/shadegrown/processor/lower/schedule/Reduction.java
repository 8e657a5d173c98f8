package dev.shadegrown.processor.lower.schedule;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Locals that a loop carries from one iteration to the next in such a way that invocations can each
 * run some iterations, and then merge their results.
 */
sealed interface Reduction {
  /** The locals, whose values a merge takes in this order. */
  List<Variable> variables();

  /**
   * A sum, a product, a bitwise operation, a minimum or a maximum.
   *
   * @param operation with the two values as its operands
   * @param identity null if merging the first value twice does no harm
   */
  record Fold(Variable variable, Expr operation, @Nullable Expr identity) implements Reduction {
    @Override
    public List<Variable> variables() {
      return List.of(variable);
    }
  }

  /**
   * Values that one iteration sets: the one with the best key, or else the last that sets any.
   *
   * @param variables the key first, if there is one
   * @param better how a new key compares with the old one; null if there is none
   */
  record Selection(List<Variable> variables, @Nullable Operator better) implements Reduction {}
}
