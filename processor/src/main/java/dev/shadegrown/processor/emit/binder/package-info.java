/**
 * Generates the typed binders, {@code NameGpu}. They only name things: what they do is in the
 * runtime, which this package knows by class names alone. Depends on {@code layout}, {@code
 * emit.reflection} and {@code emit.java}.
 */
@NullMarked
package dev.shadegrown.processor.emit.binder;

import org.jspecify.annotations.NullMarked;
