/**
 * Turns a group of functions that call each other into one function with a loop, since GPUs have no
 * call stack. Depends on {@code ir} and {@code front.constant}.
 */
@NullMarked
package dev.shadegrown.processor.front.recursion;

import org.jspecify.annotations.NullMarked;
