/**
 * Optimisations, which change no result. Depends on {@code ir}, {@code analyse} and {@code layout}.
 */
@NullMarked
package dev.shadegrown.processor.lower.optimise;

import org.jspecify.annotations.NullMarked;
