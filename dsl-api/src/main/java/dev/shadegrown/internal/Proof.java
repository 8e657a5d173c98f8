package dev.shadegrown.internal;

import java.util.ArrayList;
import java.util.List;

/**
 * A formula that the compiler derives from a compute entry, and that the runtime evaluates on the
 * numbers of a dispatch, to learn which of the entry's checks that dispatch could fail.
 *
 * @param steps each has a {@link Range} as its value, and refers only to earlier ones
 */
public record Proof(List<Step> steps, List<Goal> goals) {
  /** The bits of {@code checks} below this turn checks on; the rest, signed division. */
  public static final int FIRST_SIGN_BIT = 24;

  /** The bit of the checks that no dispatch can rule out. */
  public static final int UNPROVED_BIT = 1;

  public static final int CHECK_BITS = (1 << FIRST_SIGN_BIT) - 1;

  /**
   * The check that the driver ran every loop to its end. Each entry with a loop asks for it, and
   * the runtime leaves it out on drivers that always do.
   */
  public static final int LOOP_LIMIT_BIT = 1 << (FIRST_SIGN_BIT - 1);

  /** The proof of an entry that has no checks. */
  public static final Proof EMPTY = new Proof(List.of(), List.of());

  /** The proof of an entry of which nothing is known, so that it needs every check. */
  public static final Proof UNPROVABLE = always(-1);

  /** The bit that is no check, but asks for {@link VariantFlag#SHARED_SLOTS}. */
  public static final int SHARED_SLOTS_BIT = 1 << 31;

  /** The proof by which every dispatch needs some bits. */
  public static Proof always(int bits) {
    return new Proof(List.of(new Constant(Range.of(0))), List.of(new Goal(0, bits)));
  }

  /** The bits that it may ask for. */
  public int bits() {
    int bits = 0;
    for (Goal goal : goals) {
      bits |= goal.bits;
    }
    return bits;
  }

  /** The proof that asks for the bits of both. */
  public Proof and(Proof other) {
    List<Step> allSteps = new ArrayList<>(steps);
    List<Goal> allGoals = new ArrayList<>(goals);
    int shift = steps.size();
    for (Step step : other.steps) {
      allSteps.add(
          step instanceof Operation next
              ? new Operation(next.op, next.left + shift, next.right + shift)
              : step);
    }
    for (Goal goal : other.goals) {
      allGoals.add(new Goal(goal.step + shift, goal.bits));
    }
    return new Proof(allSteps, allGoals);
  }

  /** Whether some check is needed whatever the dispatch, other than that of the driver. */
  public boolean alwaysChecks() {
    for (Goal goal : goals) {
      if ((goal.bits() & CHECK_BITS & ~LOOP_LIMIT_BIT) != 0
          && steps.get(goal.step()) instanceof Constant constant
          && constant.range() != Range.EMPTY) {
        return true;
      }
    }
    return false;
  }

  /** One value of the formula. */
  public sealed interface Step {}

  /** A range that is known at compile time. */
  public record Constant(long range) implements Step {}

  /** A number of the dispatch. */
  public record Read(Input input, int which) implements Step {}

  /** An operation on two earlier steps, by their positions. */
  public record Operation(RangeOp op, int left, int right) implements Step {}

  /** Bits of the shader's constant {@code checks}, which must be set unless a step is empty. */
  public record Goal(int step, int bits) {}

  /** What a formula reads of a dispatch. */
  public enum Input {
    /** The word at an offset in the parameters. */
    PARAM,
    /** An override, by its position. */
    CONSTANT,
    /** The items, or else the workgroups, on an axis. */
    EXTENT
  }

  /** Gives the inputs of one dispatch. */
  public interface Source {
    long range(Input input, int which);
  }
}
