/**
 * Runs shaders on a GPU, through wgpu-native. Start at {@link dev.shadegrown.runtime.Gpu}.
 *
 * <p>These types check arguments, take the device's lock, and leave the work to internal packages.
 * Those use only the plain values of this one, such as {@link dev.shadegrown.runtime.Feature}.
 */
@NullMarked
package dev.shadegrown.runtime;

import org.jspecify.annotations.NullMarked;
