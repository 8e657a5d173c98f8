package dev.shadegrown.processor.analyse.access;

import dev.shadegrown.processor.analyse.access.Term.Counter;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates terms for one of the first few items, in one of the first two iterations of each loop,
 * with large arbitrary numbers for the parameters. A value outside the range of {@code int} is not
 * known: it is a hash of how it was made, so two that are equal are the same value.
 */
final class Trial {
  private static final int LEAST = 1_000;
  private static final int SPREAD = 9_001;

  final int[] position;
  private final Items items;
  private final List<Term> counters;
  private final int secondIterations;
  private final boolean mirrored;
  private final Map<Term, Long> known = new HashMap<>();

  /**
   * Describes a trial.
   *
   * @param secondIterations a bit for each of the counters that is past its first iteration
   * @param mirrored whether the parameters are in the opposite order of size
   */
  Trial(Items items, int[] position, List<Term> counters, int secondIterations, boolean mirrored) {
    this.items = items;
    this.position = position;
    this.counters = counters;
    this.secondIterations = secondIterations;
    this.mirrored = mirrored;
  }

  int iterations() {
    return secondIterations;
  }

  boolean holds(Term condition) {
    return value(condition) == 1;
  }

  long value(Term term) {
    Long value = known.get(term);
    if (value == null) {
      value = compute(term);
      known.put(term, value);
    }
    return value;
  }

  private static boolean isKnown(long value) {
    return value == (int) value;
  }

  private long compute(Term term) {
    Integer literal =
        term.key instanceof Term.Input input && !term.uniform()
            ? items.valueAt(input, position)
            : term.intValue();
    if (literal != null) {
      return literal;
    } else if (term.key instanceof Boolean truth) {
      return truth ? 1 : 0;
    } else if (term.key instanceof Counter counter) {
      int index = counters.indexOf(term);
      return index < 0 ? 0 : (long) (secondIterations >> index & 1) * counter.step();
    }
    long[] operands = new long[term.operands.size()];
    long hash = term.key instanceof Enum<?> name ? name.name().hashCode() : term.key.hashCode();
    for (int i = 0; i < operands.length; i++) {
      operands[i] = value(term.operands.get(i));
      hash = mix(hash) + operands[i];
    }
    Long result = term.type instanceof Scalar ? operation(term, operands) : null;
    if (result != null) {
      return result;
    } else if (term.uniform() && term.type == Scalar.INT && !isRemainder(term)) {
      int size = Math.floorMod(mix(term.number), SPREAD);
      return (long) LEAST + (mirrored ? SPREAD - size : size);
    }
    return (mix(hash) & Long.MAX_VALUE) | (1L << 62);
  }

  /** Whether a uniform value is likelier to be small than large. */
  private static boolean isRemainder(Term term) {
    return term.key == Operator.AND || term.key == Operator.REMAINDER || term.key == Term.Op.SELECT;
  }

  private static long mix(long seed) {
    return new SplittableRandom(seed).nextLong();
  }

  private static @Nullable Long operation(Term term, long[] operands) {
    if (term.key == Term.Op.SELECT) {
      return isKnown(operands[0]) ? Long.valueOf(operands[operands[0] == 1 ? 1 : 2]) : null;
    } else if (term.key == Operator.LOGICAL_AND || term.key == Operator.LOGICAL_OR) {
      long decisive = term.key == Operator.LOGICAL_OR ? 1 : 0;
      if (operands[0] == decisive || operands[1] == decisive) {
        return decisive;
      }
    }
    for (long operand : operands) {
      if (!isKnown(operand)) {
        return null;
      }
    }
    if (term.key == Term.Op.NOT) {
      return 1 - operands[0];
    } else if (term.key == Term.Op.MIN || term.key == Term.Op.MAX) {
      return operands[operands[0] < operands[1] == (term.key == Term.Op.MIN) ? 0 : 1];
    }
    return term.key instanceof Operator op
        ? binary(
            op, (int) operands[0], (int) operands[1], term.uniform() && term.type != Scalar.BOOL)
        : null;
  }

  /**
   * Of uniform integers, only sums and products are computed: a quotient could be zero by chance.
   */
  private static @Nullable Long binary(Operator op, int a, int b, boolean uniform) {
    if (op != Operator.ADD && op != Operator.SUBTRACT && op != Operator.MULTIPLY) {
      if (uniform || (op.divides() && b == 0)) {
        return null;
      }
    }
    return (long)
        switch (op) {
          case ADD -> a + b;
          case SUBTRACT -> a - b;
          case MULTIPLY -> a * b;
          case DIVIDE -> a / b;
          case REMAINDER -> a % b;
          case AND, LOGICAL_AND -> a & b;
          case OR, LOGICAL_OR -> a | b;
          case XOR -> a ^ b;
          case SHIFT_LEFT -> a << b;
          case SHIFT_RIGHT -> a >> b;
          case EQUAL -> a == b ? 1 : 0;
          case NOT_EQUAL -> a != b ? 1 : 0;
          case LESS -> a < b ? 1 : 0;
          case LESS_EQUAL -> a <= b ? 1 : 0;
          case GREATER -> a > b ? 1 : 0;
          case GREATER_EQUAL -> a >= b ? 1 : 0;
        };
  }
}
