package dev.shadegrown.tests.fuzz;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/**
 * All that decides one random program. Pruning a part replaces it with the simplest of its kind and
 * leaves the other parts' choices alone, so every smaller program is still valid.
 */
record Genome(long seed, Set<Long> pruned) {
  Genome(long seed) {
    this(seed, Set.of());
  }

  /**
   * Whether the program has several references to one object, so that it may rightly be refused.
   */
  boolean aliases() {
    return seed < 0;
  }

  Genome prune(Collection<Long> parts) {
    Set<Long> all = new HashSet<>(pruned);
    all.addAll(parts);
    return new Genome(seed, all);
  }
}
