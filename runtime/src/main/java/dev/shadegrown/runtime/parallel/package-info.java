/**
 * Reductions, prefix sums, sorting and selection, written in the DSL. Depends only on the API and
 * on the runtime's public types.
 */
@NullMarked
package dev.shadegrown.runtime.parallel;

import org.jspecify.annotations.NullMarked;
