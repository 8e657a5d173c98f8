/**
 * An open device: its lock, its queue and batches, its memory, its caches of native objects, and
 * who hears of a failure.
 *
 * <p>Depends on {@code wgpu}, and on the packages below.
 */
@NullMarked
package dev.shadegrown.runtime.device;

import org.jspecify.annotations.NullMarked;
