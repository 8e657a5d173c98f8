/**
 * Passes that avoid a fault or a limit of a shader compiler or a driver. Each says whose. Depends
 * on {@code ir} and {@code layout}.
 */
@NullMarked
package dev.shadegrown.processor.lower.workaround;

import org.jspecify.annotations.NullMarked;
