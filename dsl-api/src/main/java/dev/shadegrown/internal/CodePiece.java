package dev.shadegrown.internal;

import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * A WGSL declaration that only some variants of a shader have. Pieces of one name are alternatives,
 * of which at most one fits any flags.
 *
 * @param root whether the code that all variants share needs it
 * @param on the flags that must be on
 * @param off the flags that must be off
 * @param uses the names of the pieces that it needs, which come before it
 */
public record CodePiece(
    String name,
    boolean root,
    List<VariantFlag> on,
    List<VariantFlag> off,
    List<String> uses,
    String wgsl) {
  boolean fits(Set<VariantFlag> flags) {
    return flags.containsAll(on) && Collections.disjoint(flags, off);
  }
}
