/** Runs compute entries on the JVM. Depends only on the API's annotations and vectors. */
@NullMarked
package dev.shadegrown.internal.cpu;

import org.jspecify.annotations.NullMarked;
