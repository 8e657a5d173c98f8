package dev.shadegrown.internal;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a compute entry of the runtime's own whose indices are in range for every input, and which
 * writes workgroup memory before it reads it. It gets no run-time checks and no zeroing, and its
 * items must not share a slot: an update is never an accumulation.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Trusted {}
