/** Passes that give Java's arithmetic on devices that lack it, or would simplify it. */
@NullMarked
package dev.shadegrown.processor.lower.numbers;

import org.jspecify.annotations.NullMarked;
