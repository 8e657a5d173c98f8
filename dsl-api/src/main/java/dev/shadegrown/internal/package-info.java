/** What the API shares with the compiler and the runtime, and users do not call. */
@NullMarked
package dev.shadegrown.internal;

import org.jspecify.annotations.NullMarked;
