/**
 * Buffers and textures, their views and formats, and copies between them.
 *
 * <p>Depends on {@code transfer}, and on the packages below.
 */
@NullMarked
package dev.shadegrown.runtime.resource;

import org.jspecify.annotations.NullMarked;
