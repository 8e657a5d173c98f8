/**
 * The binding to wgpu-native: its library, functions, structs, adapters and devices. Native
 * pointers are {@code long}s, so calls allocate nothing. Not API; depends only on the JDK and on
 * the runtime's exceptions.
 */
@NullMarked
package dev.shadegrown.runtime.wgpu;

import org.jspecify.annotations.NullMarked;
