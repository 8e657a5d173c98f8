package dev.shadegrown.processor.ir;

import java.util.List;

/**
 * What the runtime must know of its variant, beyond the interface.
 *
 * @param sites what the code can report, by index
 * @param proofs by entry, the text of the formula that shows a dispatch to need fewer checks
 * @param slices by entry, what it does with each binding, if it can run in slices
 */
public record Checking(List<Site> sites, List<String> proofs, List<String> slices) {
  /** Those of a program whose checks are not yet lowered. */
  public static final Checking NONE = new Checking(List.of(), List.of(), List.of());
}
