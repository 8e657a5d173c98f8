/**
 * The lists of passes that rewrite IR until a printer has nothing left to decide. Lowering reads
 * the interface and never changes it. Depends on {@code ir}, {@code analyse}, {@code layout} and
 * the packages below it, which hold the passes.
 */
@NullMarked
package dev.shadegrown.processor.lower;

import org.jspecify.annotations.NullMarked;
