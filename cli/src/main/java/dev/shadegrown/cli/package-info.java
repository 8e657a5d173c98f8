/**
 * The commands of {@code shadegrown}. They use the processor and the runtime as any user would,
 * through javac and the public API, and the set-up module for the cache and the software driver.
 */
@NullMarked
package dev.shadegrown.cli;

import org.jspecify.annotations.NullMarked;
