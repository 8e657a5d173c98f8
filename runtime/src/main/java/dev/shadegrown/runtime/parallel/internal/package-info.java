/** The kernels of reduce, scan and sort. Depends only on the API and the runtime's public types. */
@NullMarked
package dev.shadegrown.runtime.parallel.internal;

import org.jspecify.annotations.NullMarked;
