/**
 * How an entry's items are spread over invocations and dispatches. Depends on {@code ir}, {@code
 * analyse}, {@code layout} and {@code lower.optimise}.
 */
@NullMarked
package dev.shadegrown.processor.lower.dispatch;

import org.jspecify.annotations.NullMarked;
