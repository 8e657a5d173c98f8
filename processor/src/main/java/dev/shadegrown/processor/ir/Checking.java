package dev.shadegrown.processor.ir;

import dev.shadegrown.internal.Proof;
import java.util.List;

/**
 * What the runtime must know of its variant, beyond the interface.
 *
 * @param sites what the code can report, by index
 * @param proofs by entry, the formula that shows a dispatch to need fewer checks
 */
public record Checking(List<Site> sites, List<Proof> proofs) {
  /** Those of a program whose checks are not yet lowered. */
  public static final Checking NONE = new Checking(List.of(), List.of());
}
