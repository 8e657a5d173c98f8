/**
 * Rewrites IR until a printer has nothing left to decide. Lowering reads the interface and never
 * changes it. Depends on {@code ir}, {@code analyse}, {@code names} and {@code layout}.
 */
@NullMarked
package dev.shadegrown.processor.lower;

import org.jspecify.annotations.NullMarked;
