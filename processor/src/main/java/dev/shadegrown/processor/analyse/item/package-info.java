/**
 * How the items of an {@code @Index} entry reach memory: each index as a polynomial in the item's
 * axes and the loops' counters, which values differ between items, and which elements are one
 * item's own. Depends on {@code ir}.
 */
@NullMarked
package dev.shadegrown.processor.analyse.item;

import org.jspecify.annotations.NullMarked;
