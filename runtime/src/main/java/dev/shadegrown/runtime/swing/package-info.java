/** Frames in a Swing component. */
@NullMarked
package dev.shadegrown.runtime.swing;

import org.jspecify.annotations.NullMarked;
