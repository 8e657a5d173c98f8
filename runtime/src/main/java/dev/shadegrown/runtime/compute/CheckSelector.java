package dev.shadegrown.runtime.compute;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Proof;
import dev.shadegrown.internal.ProofEvaluator;
import dev.shadegrown.internal.Range;
import dev.shadegrown.runtime.binding.Bindings;
import dev.shadegrown.runtime.device.DeviceTraits;
import org.jspecify.annotations.Nullable;

/** Finds the checks that a dispatch might fail, by evaluating its entry's proof on its numbers. */
final class CheckSelector implements Proof.Source {
  private final ProofEvaluator proof;
  private @Nullable Bindings bindings;
  private int @Nullable [] counts;

  CheckSelector(Proof formula) {
    proof = new ProofEvaluator(formula);
  }

  /** Every bit that a device may need. Without checks, those of signed division remain. */
  static int all(DeviceTraits traits, boolean checks) {
    int bits = (checks ? -1 : ~Proof.CHECK_BITS) & ~Proof.LOOP_LIMIT_BIT;
    return traits.mayLimitLoops() ? bits | Proof.LOOP_LIMIT_BIT : bits;
  }

  /** The bits of the constant {@code checks}; null counts are those of an indirect dispatch. */
  int needed(Bindings values, int @Nullable [] extents) {
    return evaluate(proof, values, extents);
  }

  /** Evaluates any formula on a dispatch's numbers. */
  int evaluate(ProofEvaluator formula, Bindings values, int @Nullable [] extents) {
    bindings = values;
    counts = extents;
    int needed = formula.requiredChecks(this);
    // Holding on to them would keep their buffers from being collected.
    bindings = null;
    return needed;
  }

  @Override
  public long range(Proof.Input input, int which) {
    Bindings values = requireNonNull(bindings);
    if (input == Proof.Input.PARAM) {
      return Range.of(values.params.getInt(which));
    } else if (input == Proof.Input.CONSTANT) {
      return Range.of((int) values.constants.get(which).longValue());
    }
    return counts != null
        ? Range.of(counts[which])
        : Range.of(0, WorkgroupGrid.maxPerAxis(values.program.device));
  }
}
