package dev.shadegrown.processor.wgsl;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression or a type, as it is written. Runs of operators and of accesses are lists, so that a
 * tree is no deeper than its brackets.
 */
sealed interface Expression {
  int start();

  int end();

  /** The expression inside any parentheses. */
  default Expression bare() {
    return this instanceof Unary unary && unary.operator.isEmpty() ? unary.operand.bare() : this;
  }

  record Literal(Token token, int start, int end) implements Expression {}

  /**
   * A name, with its template arguments.
   *
   * @param local what it names inside a function; null for a module's name or a predeclared one
   */
  record Name(
      String text, List<Expression> arguments, Scopes.@Nullable Local local, int start, int end)
      implements Expression {}

  record Call(Name callee, List<Expression> arguments, int start, int end) implements Expression {}

  /** A prefix operator; or with no {@code operator}, parentheses. */
  record Unary(String operator, Expression operand, int start, int end) implements Expression {}

  /** Operands from left to right, with an operator between each two. */
  record Binary(List<Expression> operands, List<Token> operators, int start, int end)
      implements Expression {}

  record Access(Expression base, List<Step> steps, int start, int end) implements Expression {}

  /** A member or a swizzle; or an index, whose {@code token} is the bracket. */
  record Step(Token token, @Nullable Expression index) {}
}
