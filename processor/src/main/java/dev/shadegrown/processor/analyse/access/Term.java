package dev.shadegrown.processor.analyse.access;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value as a function of the item, the parameters and the loops' counters. {@link Terms} makes
 * equal terms one object.
 */
final class Term {
  /** One axis of a built-in input. */
  record Input(SystemValue value, int axis) {}

  /**
   * How far a loop's counter has moved from its start.
   *
   * @param step what one iteration adds to that
   * @param repeats whether a loop that has iterations left is sure to run them
   */
  record Counter(int number, int step, boolean repeats) {}

  /** An operation that the analyses understand. */
  enum Op {
    NOT,
    SELECT,
    MIN,
    MAX,
    CONSTRUCT
  }

  /** How a value changes during a dispatch. */
  enum Variation {
    /** It does not. */
    UNIFORM,
    /** It is the same function of its operands everywhere. */
    BY_ITEM,
    /** It also depends on something that is not followed, such as memory that items write. */
    UNKNOWN
  }

  /** An {@link Input}, a {@link Counter}, an {@link Op}, an operator, a literal, or any name. */
  final Object key;

  final List<Term> operands;
  final Type type;
  final Variation variation;

  /** The order in which it was made. */
  final int number;

  final int depth;

  /** A bit for each axis of the item that it depends on. */
  final int axes;

  /** Code that computes it anywhere in the shader and cannot fail, if there is any. */
  final @Nullable Expr code;

  Term(Object key, List<Term> operands, Type type, Variation own, int number, @Nullable Expr code) {
    this.key = key;
    this.operands = operands;
    this.type = type;
    this.number = number;
    Variation most = own;
    int deepest = 0;
    int used = key instanceof Input input && own != Variation.UNIFORM ? 1 << input.axis() : 0;
    for (Term operand : operands) {
      most = operand.variation.compareTo(most) > 0 ? operand.variation : most;
      deepest = Math.max(deepest, operand.depth);
      used |= operand.axes;
    }
    variation = most;
    depth = deepest + 1;
    axes = used;
    this.code = code;
  }

  boolean uniform() {
    return variation == Variation.UNIFORM;
  }

  /** The value of an integer literal, else null. */
  @Nullable Integer intValue() {
    return key instanceof Integer value ? value : null;
  }
}
