/**
 * Shapes the runtime's variant for speed, in ways that change no result. {@code lower.exact} runs
 * these passes, since they decide what must be checked. Depends on {@code ir}, {@code analyse} and
 * {@code layout}.
 */
@NullMarked
package dev.shadegrown.processor.lower.speed;

import org.jspecify.annotations.NullMarked;
