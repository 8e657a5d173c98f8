/**
 * The passes that both targets need, and the module that printers take.
 *
 * <p>Depends on {@code ir}, {@code diagnostic}, {@code names}, {@code layout} and {@code lower}.
 */
@NullMarked
package dev.shadegrown.processor.lower.common;

import org.jspecify.annotations.NullMarked;
