package dev.shadegrown.internal;

import java.util.Arrays;

/** Evaluates one proof for dispatch after dispatch, without allocating. Not thread-safe. */
public final class ProofEvaluator {
  private final Proof proof;
  private final long[] values;

  /** The positions of the steps that read the dispatch. */
  private final int[] reads;

  private boolean evaluated;
  private int bits;

  public ProofEvaluator(Proof proof) {
    this.proof = proof;
    values = new long[proof.steps().size()];
    int[] positions = new int[values.length];
    int count = 0;
    for (int i = 0; i < values.length; i++) {
      Proof.Step step = proof.steps().get(i);
      if (step instanceof Proof.Constant constant) {
        values[i] = constant.range();
      } else if (step instanceof Proof.Read) {
        positions[count++] = i;
      }
    }
    reads = Arrays.copyOf(positions, count);
  }

  /** The bits that a dispatch needs. It computes only if an input differs from the last time. */
  public int requiredChecks(Proof.Source source) {
    for (int position : reads) {
      Proof.Read read = (Proof.Read) proof.steps().get(position);
      long range = source.range(read.input(), read.which());
      evaluated &= values[position] == range;
      values[position] = range;
    }
    if (!evaluated) {
      for (int i = 0; i < values.length; i++) {
        if (proof.steps().get(i) instanceof Proof.Operation next) {
          values[i] = next.op().apply(values[next.left()], values[next.right()]);
        }
      }
      bits = 0;
      for (int i = 0; i < proof.goals().size(); i++) {
        Proof.Goal goal = proof.goals().get(i);
        bits |= values[goal.step()] == Range.EMPTY ? 0 : goal.bits();
      }
      evaluated = true;
    }
    return bits;
  }

  /** After an evaluation, the values of the goal that has a bit; empty if none has. */
  public long range(int bit) {
    for (int i = 0; i < proof.goals().size(); i++) {
      if ((proof.goals().get(i).bits() & bit) != 0) {
        return values[proof.goals().get(i).step()];
      }
    }
    return Range.EMPTY;
  }
}
