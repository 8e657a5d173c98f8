/**
 * Runs IR inside the compiler, with the JVM's arithmetic, to fold constants and evaluate statics.
 * Depends on {@code ir} alone.
 *
 * <p>A scalar is its box (an enum or an unsigned word is an Integer); anything else is an {@code
 * Object[]} of components, columns, elements or members.
 */
@NullMarked
package dev.shadegrown.processor.front.constant;

import org.jspecify.annotations.NullMarked;
