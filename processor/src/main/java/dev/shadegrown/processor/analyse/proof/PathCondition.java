package dev.shadegrown.processor.analyse.proof;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.RangeOp;
import dev.shadegrown.processor.analyse.proof.Symbolic.Plain;
import dev.shadegrown.processor.analyse.proof.Symbolic.Word;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The conditions under which a point is reached, as a chain of narrowed words. It never changes.
 */
final class PathCondition {
  /** How far a fact about a sum is passed on to its terms. */
  private static final int REACH = 3;

  /** The step that is empty if no invocation gets here. */
  final int reached;

  private final Formula formula;
  private final @Nullable PathCondition parent;
  private final @Nullable Word word;
  private final int step;
  private final int length;
  private final Map<Word, Integer> ranges = new HashMap<>();

  PathCondition(Formula formula) {
    this.formula = formula;
    parent = null;
    word = null;
    step = formula.any;
    reached = formula.any;
    length = 0;
  }

  private PathCondition(PathCondition parent, @Nullable Word word, int step) {
    formula = parent.formula;
    this.parent = parent;
    this.word = word;
    this.step = step;
    reached = formula.apply(RangeOp.IF_REACHED, parent.reached, step);
    length = parent.length + 1;
  }

  /** The step that holds a word's values here. */
  int range(Word subject) {
    if (subject.op == null && !subject.narrowed) {
      return subject.step;
    }
    Integer known = ranges.get(subject);
    if (known != null) {
      return known;
    }
    int range =
        subject.op == null
            ? subject.step
            : formula.apply(
                subject.op, range(subject.operands.get(0)), range(subject.operands.get(1)));
    for (PathCondition link = this; subject.narrowed && link != null; link = link.parent) {
      formula.spend(1);
      if (link.word == subject) {
        range = subject.op == null ? link.step : formula.apply(RangeOp.EQUAL, range, link.step);
        break;
      }
    }
    ranges.put(subject, range);
    return range;
  }

  /** A step's values if this point is reached, and else none. */
  int ifReached(int values) {
    return formula.apply(RangeOp.IF_REACHED, values, reached);
  }

  /** Goes on, knowing that a word is in a step's range. */
  PathCondition narrow(Word subject, int values) {
    subject.narrowed = true;
    return new PathCondition(this, subject, values);
  }

  /** Goes on where a condition is as given. */
  PathCondition assume(Symbolic condition, boolean holds) {
    formula.spend(1);
    Plain contrary = holds ? Plain.FALSE : Plain.TRUE;
    if (condition instanceof Symbolic.Test test) {
      return compare(holds ? test.op() : opposite(test.op()), test.left(), test.right());
    } else if (condition instanceof Symbolic.Choice choice) {
      if (choice.ifTrue() == contrary || choice.ifFalse() == contrary) {
        return arm(choice, choice.ifFalse() == contrary, holds);
      }
      int first = arm(choice, true, holds).reached;
      return new PathCondition(
          this, null, formula.apply(RangeOp.JOIN, first, arm(choice, false, holds).reached));
    }
    return condition == contrary ? new PathCondition(this, null, formula.empty) : this;
  }

  /** What holds on both. */
  PathCondition common(PathCondition other) {
    PathCondition a = this;
    PathCondition b = other;
    while (a != b) {
      formula.spend(1);
      if (a.length >= b.length) {
        a = requireNonNull(a.parent);
      } else {
        b = requireNonNull(b.parent);
      }
    }
    return a;
  }

  private PathCondition arm(Symbolic.Choice choice, boolean first, boolean holds) {
    return assume(choice.condition(), first)
        .assume(first ? choice.ifTrue() : choice.ifFalse(), holds);
  }

  private PathCondition compare(RangeOp op, Word left, Word right) {
    int first = range(left);
    int second = range(right);
    if (left.uniform && right.uniform) {
      return new PathCondition(this, null, formula.apply(op, first, second));
    }
    PathCondition pathCondition =
        left.uniform ? this : learn(left, formula.apply(op, first, second), REACH);
    return right.uniform
        ? pathCondition
        : pathCondition.learn(right, formula.apply(mirror(op), second, first), REACH);
  }

  /** Narrows a word, and the terms that it is the sum or the difference of. */
  private PathCondition learn(Word subject, int values, int reach) {
    PathCondition pathCondition = narrow(subject, values);
    boolean sum = subject.op == RangeOp.ADD;
    for (int side = 0; side < 2 && reach > 0 && (sum || subject.op == RangeOp.SUBTRACT); side++) {
      Word term = subject.operands.get(side);
      if (!term.uniform) {
        int other = range(subject.operands.get(1 - side));
        // Wrapping is no concern: a range that could wrap is all ints, and teaches nothing.
        int solved =
            sum
                ? formula.apply(RangeOp.SUBTRACT, values, other)
                : side == 0
                    ? formula.apply(RangeOp.ADD, values, other)
                    : formula.apply(RangeOp.SUBTRACT, other, values);
        pathCondition =
            pathCondition.learn(
                term, formula.apply(RangeOp.EQUAL, pathCondition.range(term), solved), reach - 1);
      }
    }
    return pathCondition;
  }

  private static RangeOp opposite(RangeOp op) {
    return switch (op) {
      case EQUAL -> RangeOp.NOT_EQUAL;
      case NOT_EQUAL -> RangeOp.EQUAL;
      case LESS -> RangeOp.GREATER_EQUAL;
      case LESS_EQUAL -> RangeOp.GREATER;
      case GREATER -> RangeOp.LESS_EQUAL;
      default -> RangeOp.LESS;
    };
  }

  private static RangeOp mirror(RangeOp op) {
    return switch (op) {
      case LESS -> RangeOp.GREATER;
      case LESS_EQUAL -> RangeOp.GREATER_EQUAL;
      case GREATER -> RangeOp.LESS;
      case GREATER_EQUAL -> RangeOp.LESS_EQUAL;
      default -> op;
    };
  }
}
