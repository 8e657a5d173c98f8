/**
 * Reads WGSL that people wrote: its whole grammar, its names, and the types and constants of its
 * declarations. It does not type-check function bodies. Depends on {@code ir} and {@code names}.
 */
@NullMarked
package dev.shadegrown.processor.wgsl;

import org.jspecify.annotations.NullMarked;
