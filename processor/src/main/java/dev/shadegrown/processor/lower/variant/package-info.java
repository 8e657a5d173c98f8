/** Chooses between the variants that one program holds. Depends on {@code ir}. */
@NullMarked
package dev.shadegrown.processor.lower.variant;

import org.jspecify.annotations.NullMarked;
