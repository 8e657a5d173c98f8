package dev.shadegrown.processor.ir;

import java.util.List;

/**
 * What the runtime must know of the checks in its variant.
 *
 * @param sites what the code can report, by index
 * @param proofs by entry, the text of the formula that shows a dispatch to need fewer checks
 */
public record Checking(List<Site> sites, List<String> proofs) {
  /** Those of a program whose checks are not yet lowered. */
  public static final Checking NONE = new Checking(List.of(), List.of());
}
