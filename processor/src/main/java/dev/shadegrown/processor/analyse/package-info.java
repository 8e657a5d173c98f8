/**
 * Questions about a whole program: what each entry reaches, what its stage allows, and whether its
 * control flow is uniform. Changes nothing. Depends on {@code ir} and {@code diagnostic}.
 */
@NullMarked
package dev.shadegrown.processor.analyse;

import org.jspecify.annotations.NullMarked;
