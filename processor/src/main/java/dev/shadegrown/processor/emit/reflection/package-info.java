/** Reflection as records, as JSON and as a report. Depends on {@code layout} and {@code ir}. */
@NullMarked
package dev.shadegrown.processor.emit.reflection;

import org.jspecify.annotations.NullMarked;
