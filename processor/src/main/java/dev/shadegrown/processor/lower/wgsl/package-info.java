/**
 * Lowers a program to what WGSL can say.
 *
 * <p>Depends on {@code ir}, {@code diagnostic}, {@code layout}, and the target-neutral packages of
 * {@code lower}.
 */
@NullMarked
package dev.shadegrown.processor.lower.wgsl;

import org.jspecify.annotations.NullMarked;
