/**
 * Runs shaders on a GPU, through wgpu-native. Start at {@link dev.shadegrown.runtime.Gpu}.
 *
 * <p>Depends on the DSL's types, on reflection and on {@code internal}. It never parses a shader.
 * Every public method takes its {@code Context}'s lock; package-private code assumes that it is
 * held.
 */
@NullMarked
package dev.shadegrown.runtime;

import org.jspecify.annotations.NullMarked;
