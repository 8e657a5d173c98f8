package dev.shadegrown.processor.analyse.proof;

import dev.shadegrown.internal.Proof;
import dev.shadegrown.internal.Proof.Step;
import dev.shadegrown.internal.Range;
import dev.shadegrown.internal.RangeOp;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The steps of one entry's proof, each made once and folded where it can be. A step is a number.
 */
final class Formula {
  /** Bounds the compiler's work on an entry. Past it, the entry keeps all its checks. */
  private static final int MAX_WORK = 100_000;

  /** Bounds the host's work on a dispatch, at some microseconds, in the same way. */
  private static final int MAX_STEPS = 1500;

  static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1;

    TooLarge() {
      super(null, null, false, false);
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
    return number(new Proof.Constant(range));
  }

  int input(Proof.Input input, int which) {
    return number(new Proof.Read(input, which));
  }

  /** Whether a step has values in every dispatch. */
  boolean neverEmpty(int step) {
    return step != empty && steps.get(step) instanceof Proof.Constant;
  }

  int apply(RangeOp op, int left, int right) {
    Step first = steps.get(left);
    if (first instanceof Proof.Constant a && steps.get(right) instanceof Proof.Constant b) {
      return range(op.apply(a.range(), b.range()));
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
              first instanceof Proof.Constant index
                      && (Range.min(index.range()) < 0
                          || Range.max(index.range()) == Integer.MAX_VALUE)
                  ? any
                  : -1;
          default -> -1;
        };
    return folded >= 0 ? folded : number(new Proof.Operation(op, left, right));
  }

  /** The proof, given the bits that each step must be empty to clear. */
  Proof proof(Map<Integer, Integer> bitsByStep) {
    BitSet used = new BitSet();
    bitsByStep.keySet().forEach(used::set);
    for (int i = used.length() - 1; i >= 0; i = used.previousSetBit(i - 1)) {
      if (steps.get(i) instanceof Proof.Operation operation) {
        used.set(operation.left());
        used.set(operation.right());
      }
    }
    if (used.cardinality() + bitsByStep.size() > MAX_STEPS) {
      return Proof.UNPROVABLE;
    }
    int[] places = new int[steps.size()];
    List<Step> kept = new ArrayList<>();
    for (int i = used.nextSetBit(0); i >= 0; i = used.nextSetBit(i + 1)) {
      places[i] = kept.size();
      kept.add(
          steps.get(i) instanceof Proof.Operation old
              ? new Proof.Operation(old.op(), places[old.left()], places[old.right()])
              : steps.get(i));
    }
    List<Proof.Goal> goals = new ArrayList<>();
    bitsByStep.forEach((step, bits) -> goals.add(new Proof.Goal(places[step], bits)));
    return new Proof(kept, goals);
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
