/**
 * Checks a shader's declaration against its WGSL file, and builds their interface. Depends on
 * {@code layout}, {@code wgsl} and what those do.
 */
@NullMarked
package dev.shadegrown.processor.layout.wgsl;

import org.jspecify.annotations.NullMarked;
