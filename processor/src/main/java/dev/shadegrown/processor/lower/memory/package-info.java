/**
 * Gives each buffer a stored type, which has the interface's layout by the natural rules of both
 * targets, and rewrites every access to go through it. Depends on {@code ir} and {@code layout}.
 */
@NullMarked
package dev.shadegrown.processor.lower.memory;

import org.jspecify.annotations.NullMarked;
