/**
 * The algorithms and their kernels, each written once for all element types. Depends only on the
 * API and the runtime's public types.
 */
@NullMarked
package dev.shadegrown.runtime.parallel.internal;

import org.jspecify.annotations.NullMarked;
