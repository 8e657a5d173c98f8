/** The annotation processor, which runs the stages in its subpackages in order. */
@NullMarked
package dev.shadegrown.processor;

import org.jspecify.annotations.NullMarked;
