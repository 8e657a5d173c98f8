/**
 * Runs GLSL on Mesa through LWJGL, as an engine with no Shadegrown runtime would.
 *
 * <p>Depends on the reflection records and the codecs of {@code dsl-api}, and on no other part of
 * the product.
 */
@NullMarked
package dev.shadegrown.testkit.gl;

import org.jspecify.annotations.NullMarked;
