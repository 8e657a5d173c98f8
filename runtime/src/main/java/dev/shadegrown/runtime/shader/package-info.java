/**
 * What the compiler made of a shader, apart from any device.
 *
 * <p>Depends on {@code wgpu}, and on the packages below.
 */
@NullMarked
package dev.shadegrown.runtime.shader;

import org.jspecify.annotations.NullMarked;
