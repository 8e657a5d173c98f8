/**
 * A shader's layouts on a device, and the present values of its components.
 *
 * <p>Depends on {@code resource} and {@code shader}, and on the packages below.
 */
@NullMarked
package dev.shadegrown.runtime.binding;

import org.jspecify.annotations.NullMarked;
