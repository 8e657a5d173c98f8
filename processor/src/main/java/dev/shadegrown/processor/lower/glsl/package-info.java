/**
 * Lowers each entry of a program to what one dialect of GLSL can say.
 *
 * <p>Depends on {@code ir}, {@code diagnostic}, {@code names}, {@code layout}, and the
 * target-neutral packages of {@code lower}.
 */
@NullMarked
package dev.shadegrown.processor.lower.glsl;

import org.jspecify.annotations.NullMarked;
