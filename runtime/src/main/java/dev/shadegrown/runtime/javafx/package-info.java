/** Frames in a JavaFX node, which needs the module {@code javafx.graphics}. */
@NullMarked
package dev.shadegrown.runtime.javafx;

import org.jspecify.annotations.NullMarked;
