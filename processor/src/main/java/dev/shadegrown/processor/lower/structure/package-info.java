/**
 * Turns the IR's jumps, loops and temporaries into the forms that the targets have. Depends on
 * {@code ir}, {@code lower.target} and {@code lower.workaround}.
 */
@NullMarked
package dev.shadegrown.processor.lower.structure;

import org.jspecify.annotations.NullMarked;
