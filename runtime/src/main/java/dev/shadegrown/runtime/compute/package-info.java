/**
 * Compute pipelines and dispatches, whole or in timed pieces, and runs on the host's own data.
 *
 * <p>Depends on {@code binding}, and on the packages below.
 */
@NullMarked
package dev.shadegrown.runtime.compute;

import org.jspecify.annotations.NullMarked;
