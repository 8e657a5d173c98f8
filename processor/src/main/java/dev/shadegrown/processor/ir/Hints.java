package dev.shadegrown.processor.ir;

import org.jspecify.annotations.Nullable;

/**
 * What annotations say of a struct member or an entry's parameter or result.
 *
 * @param offset the pinned byte offset
 * @param size the pinned byte size
 */
public record Hints(@Nullable Integer offset, @Nullable Integer size) {
  /** No annotation. */
  public static final Hints NONE = new Hints(null, null);
}
