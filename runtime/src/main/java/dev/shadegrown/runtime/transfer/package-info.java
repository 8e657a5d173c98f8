/**
 * Moves data, failed checks and query results between the host and a device.
 *
 * <p>Depends on {@code device}, and on the packages below.
 */
@NullMarked
package dev.shadegrown.runtime.transfer;

import org.jspecify.annotations.NullMarked;
