/**
 * Finds which storage slots each item of a dispatch touches, and what follows where two items touch
 * one: an accumulation or a race. Depends on {@code ir} and {@code analyse}.
 */
@NullMarked
package dev.shadegrown.processor.analyse.access;

import org.jspecify.annotations.NullMarked;
