/**
 * Finds which storage slots each item of a dispatch touches, with each index as a polynomial in the
 * item's axes and the loops' counters. From that follow accumulations and races, where two items
 * touch one slot, and the strides and shared values that schedules go by. Depends on {@code ir} and
 * {@code analyse}.
 */
@NullMarked
package dev.shadegrown.processor.analyse.access;

import org.jspecify.annotations.NullMarked;
