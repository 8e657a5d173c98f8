/**
 * Makes updates of shared storage slots give what the plain loop gives, with 32-bit atomics alone.
 * Depends on {@code ir}, {@code analyse} and {@code layout}.
 */
@NullMarked
package dev.shadegrown.processor.lower.accumulate;

import org.jspecify.annotations.NullMarked;
