package dev.shadegrown.processor.analyse.proof;

import dev.shadegrown.internal.Proof;
import dev.shadegrown.internal.Range;
import dev.shadegrown.internal.RangeOp;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The steps of one entry's proof, each made once and folded where it can be. A step is a number.
 */
final class Formula {
  /** Bounds the compiler's work on an entry. Past it, the entry keeps all its checks. */
  private static final int MAX_WORK = 100_000;

  /** Bounds the host's work on a dispatch, at some microseconds, in the same way. */
  private static final int MAX_STEPS = 1500;

  /** The text for an entry of which nothing is proved. */
  static final String UNPROVABLE = Proof.RANGE + " 0 0 " + Proof.DOUBT + " 0 -1";

  static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1;

    TooLarge() {
      super(null, null, false, false);
    }
  }

  /** A step; {@code op} is null unless its numbers are steps. */
  private record Step(String word, @Nullable RangeOp op, int first, int second) {
    boolean stated() {
      return word.equals(Proof.RANGE);
    }

    long range() {
      return Range.of(first, second);
    }
  }

  private final List<Step> steps = new ArrayList<>();
  private final Map<Step, Integer> numbers = new HashMap<>();
  private int work;

  final int any = range(Range.ANY);
  final int empty = range(Range.EMPTY);
  final int zero = range(Range.of(0));

  void spend(int amount) {
    work += amount;
    if (work > MAX_WORK) {
      throw new TooLarge();
    }
  }

  int range(long range) {
    return number(new Step(Proof.RANGE, null, (int) Range.min(range), (int) Range.max(range)));
  }

  int input(Proof.Input input, int which) {
    return number(new Step(input.name(), null, which, 0));
  }

  /** Whether a step has values in every dispatch. */
  boolean neverEmpty(int step) {
    return step != empty && steps.get(step).stated();
  }

  int apply(RangeOp op, int left, int right) {
    Step first = steps.get(left);
    if (first.stated() && steps.get(right).stated()) {
      return range(op.apply(first.range(), steps.get(right).range()));
    } else if (left == empty || right == empty) {
      return op != RangeOp.JOIN ? empty : left == empty ? right : left;
    }
    boolean open = left == any || right == any;
    int folded =
        switch (op) {
          case ADD, SUBTRACT -> open ? any : right == zero ? left : -1;
          case MULTIPLY, OR, XOR, SHIFT_LEFT -> open ? any : -1;
          case JOIN -> open ? any : left == right ? left : -1;
          case EQUAL -> left == any ? right : right == any || left == right ? left : -1;
          case IF_REACHED -> neverEmpty(right) || left == right ? left : -1;
          case OUTSIDE ->
              first.stated() && (first.first < 0 || first.second == Integer.MAX_VALUE) ? any : -1;
          default -> -1;
        };
    return folded >= 0 ? folded : number(new Step(op.name(), op, left, right));
  }

  /** The proof's text, given the bits that each step must be empty to clear. */
  String text(Map<Integer, Integer> bitsByStep) {
    BitSet used = new BitSet();
    bitsByStep.keySet().forEach(used::set);
    for (int i = used.length() - 1; i >= 0; i = used.previousSetBit(i - 1)) {
      if (steps.get(i).op != null) {
        used.set(steps.get(i).first);
        used.set(steps.get(i).second);
      }
    }
    if (used.cardinality() + bitsByStep.size() > MAX_STEPS) {
      return UNPROVABLE;
    }
    int[] places = new int[steps.size()];
    List<String> lines = new ArrayList<>();
    for (int i = used.nextSetBit(0); i >= 0; i = used.nextSetBit(i + 1)) {
      Step step = steps.get(i);
      places[i] = lines.size();
      lines.add(
          step.op == null
              ? line(step.word, step.first, step.second)
              : line(step.word, places[step.first], places[step.second]));
    }
    bitsByStep.forEach((step, bits) -> lines.add(line(Proof.DOUBT, places[step], bits)));
    return String.join(" ", lines);
  }

  private static String line(String word, int first, int second) {
    return word + " " + first + " " + second;
  }

  private int number(Step step) {
    spend(1);
    Integer known = numbers.putIfAbsent(step, steps.size());
    if (known != null) {
      return known;
    }
    steps.add(step);
    return steps.size() - 1;
  }
}
