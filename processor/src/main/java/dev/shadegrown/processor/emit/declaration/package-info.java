/**
 * Writes the Java declaration of a WGSL file, for people to keep and edit. Depends on {@code wgsl}
 * and {@code wgsl.java}.
 */
@NullMarked
package dev.shadegrown.processor.emit.declaration;

import org.jspecify.annotations.NullMarked;
