/**
 * Derives from a compute entry the {@link dev.shadegrown.internal.Proof} with which the runtime
 * rules out checks. Most indices follow from the item, the parameters and loop counters, so their
 * bounds are known once a dispatch's numbers are. Depends on {@code ir} and {@code layout}.
 */
@NullMarked
package dev.shadegrown.processor.analyse.proof;

import org.jspecify.annotations.NullMarked;
