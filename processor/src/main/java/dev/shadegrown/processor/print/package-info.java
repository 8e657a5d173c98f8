/**
 * Writes lowered modules as WGSL and GLSL. Printers choose names and parentheses, and nothing else.
 *
 * <p>Depends on {@code ir}, {@code names} and the modules of {@code lower}.
 */
@NullMarked
package dev.shadegrown.processor.print;

import org.jspecify.annotations.NullMarked;
