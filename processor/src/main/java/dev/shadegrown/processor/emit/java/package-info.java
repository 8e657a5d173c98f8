/**
 * Generates the Java that needs no runtime: each shader's class and each struct's codec. Depends on
 * {@code emit.reflection}, {@code layout} and {@code ir}.
 */
@NullMarked
package dev.shadegrown.processor.emit.java;

import org.jspecify.annotations.NullMarked;
