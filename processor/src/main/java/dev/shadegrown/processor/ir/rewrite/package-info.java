/** The tools with which passes rewrite IR. Depends on {@code ir}. */
@NullMarked
package dev.shadegrown.processor.ir.rewrite;

import org.jspecify.annotations.NullMarked;
