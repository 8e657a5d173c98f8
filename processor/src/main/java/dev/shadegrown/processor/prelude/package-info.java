/**
 * The JDK's numeric and atomic methods, and the operators that GPUs lack, written as shader code. A
 * call of {@code Integer.m} becomes {@code JavaInteger.m}, with a receiver first and floats for
 * doubles; the front end translates these sources like a user's. Depends only on the DSL.
 */
@NullMarked
package dev.shadegrown.processor.prelude;

import org.jspecify.annotations.NullMarked;
