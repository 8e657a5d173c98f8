/**
 * Desktop windows, their input, and the surfaces that show frames.
 *
 * <p>Depends on {@code resource}, and on the packages below.
 */
@NullMarked
package dev.shadegrown.runtime.window;

import org.jspecify.annotations.NullMarked;
