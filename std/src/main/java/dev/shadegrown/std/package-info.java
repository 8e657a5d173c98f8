/**
 * A small library for shaders, written in the DSL, so all of it also runs on the JVM. Depends only
 * on the API.
 */
@NullMarked
package dev.shadegrown.std;

import org.jspecify.annotations.NullMarked;
