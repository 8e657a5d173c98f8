/**
 * Lowers a program to what WGSL can say.
 *
 * <p>Depends on {@code ir}, {@code diagnostic}, {@code layout}, {@code lower} and {@code
 * lower.common}.
 */
@NullMarked
package dev.shadegrown.processor.lower.wgsl;

import org.jspecify.annotations.NullMarked;
