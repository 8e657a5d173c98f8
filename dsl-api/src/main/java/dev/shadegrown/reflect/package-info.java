/**
 * What a host needs to drive a compiled shader: its {@link dev.shadegrown.reflect.Reflection}, and
 * the {@link dev.shadegrown.reflect.Codec}s that lay Java values out in buffers.
 *
 * <p>The records here and {@code Name.json} have the same content under the same names. In JSON, a
 * null, a false and an empty optional list are left out, and an enum is its {@code toString()}.
 *
 * <p>Depends only on {@code dev.shadegrown}, but for {@code Encoded}, through which released
 * library jars reach {@code dev.shadegrown.generated}.
 */
@NullMarked
package dev.shadegrown.reflect;

import org.jspecify.annotations.NullMarked;
