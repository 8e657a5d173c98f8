/**
 * Gives each thing one name that is legal in WGSL and in every GLSL dialect.
 *
 * <p>Depends on nothing else in the processor.
 */
@NullMarked
package dev.shadegrown.processor.names;

import org.jspecify.annotations.NullMarked;
