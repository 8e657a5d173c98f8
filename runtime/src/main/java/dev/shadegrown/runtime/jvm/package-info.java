/**
 * Runs compute entries on the JVM's own cores. It needs no device, and never loads wgpu-native. It
 * may use {@code compute} and the packages below it.
 */
@NullMarked
package dev.shadegrown.runtime.jvm;

import org.jspecify.annotations.NullMarked;
