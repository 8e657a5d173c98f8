/** Runs lists of passes, and validates and prints the IR between them. Depends on {@code ir}. */
@NullMarked
package dev.shadegrown.processor.ir.pass;

import org.jspecify.annotations.NullMarked;
