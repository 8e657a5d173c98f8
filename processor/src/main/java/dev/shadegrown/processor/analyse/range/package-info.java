/** The ranges of integers, as far as they are known at compile time. Depends on {@code ir}. */
@NullMarked
package dev.shadegrown.processor.analyse.range;

import org.jspecify.annotations.NullMarked;
