package dev.shadegrown.runtime.binding;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The words that tell one bind group from another. A probe is refilled; a stored key never is. */
final class BindGroupKey {
  final long[] words;

  BindGroupKey(long[] words) {
    this.words = words;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BindGroupKey that && Arrays.equals(words, that.words);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(words);
  }
}
