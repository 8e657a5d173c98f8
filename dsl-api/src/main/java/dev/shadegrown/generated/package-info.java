/**
 * What the classes that the compiler generates call. It is exported for their sake, is not API, and
 * may change in any release.
 *
 * <p>Depends on {@code dev.shadegrown.reflect}.
 */
@NullMarked
package dev.shadegrown.generated;

import org.jspecify.annotations.NullMarked;
