/**
 * Makes a program fail where Java throws, and gets signed division right. Depends on {@code ir},
 * {@code analyse}, {@code layout} and {@code lower.dispatch}.
 */
@NullMarked
package dev.shadegrown.processor.lower.check;

import org.jspecify.annotations.NullMarked;
