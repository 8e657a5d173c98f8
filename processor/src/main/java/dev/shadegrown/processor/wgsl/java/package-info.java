/**
 * Which Java names and types stand for those of WGSL, and how they are written. Depends on {@code
 * wgsl} and {@code ir}.
 */
@NullMarked
package dev.shadegrown.processor.wgsl.java;

import org.jspecify.annotations.NullMarked;
