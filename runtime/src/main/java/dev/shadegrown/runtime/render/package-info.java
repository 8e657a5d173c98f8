/**
 * Render pipelines, passes, draws and bundles.
 *
 * <p>Depends on {@code binding}, and on the packages below.
 */
@NullMarked
package dev.shadegrown.runtime.render;

import org.jspecify.annotations.NullMarked;
