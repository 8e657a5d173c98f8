/**
 * Reads declarations: types, components and entries, but no method bodies. Depends on javac's
 * elements, {@code front.source} and {@code ir}.
 */
@NullMarked
package dev.shadegrown.processor.front.declaration;

import org.jspecify.annotations.NullMarked;
