package dev.shadegrown.processor.analyse;

import dev.shadegrown.processor.diagnostic.Span;
import org.jspecify.annotations.Nullable;

/**
 * How code uses one global. Each span is the first of its kind, and null if there is none.
 *
 * @param reached any use; measuring a texture or an array neither reads nor writes it
 * @param length where the length of its runtime-sized array is read
 */
public record Use(
    Span reached, @Nullable Span read, @Nullable Span written, @Nullable Span length) {
  Use merge(Use later) {
    return new Use(
        reached,
        read != null ? read : later.read,
        written != null ? written : later.written,
        length != null ? length : later.length);
  }
}
