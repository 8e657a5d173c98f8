/**
 * What shaders are written with: annotations, vectors, matrices, textures, {@code Builtins}, and
 * {@code Cpu} to run them on the JVM. Depends only on the JDK and the {@code internal} packages.
 */
@NullMarked
package dev.shadegrown;

import org.jspecify.annotations.NullMarked;
