package dev.shadegrown.runtime.parallel;

import dev.shadegrown.ShaderLibrary;
import dev.shadegrown.internal.Tile;
import dev.shadegrown.internal.Words;

/** A {@link Reduction} of longs. */
@ShaderLibrary
public interface LongReduction extends Reduction {
  /** Returns the elements that one step combines. */
  long[] values();

  /** Returns where that step puts the result of each workgroup. */
  long[] results();

  /** Returns the value that changes nothing when it is combined with another. */
  long identity();

  /** Combines two values, of which {@code a} comes first. It must be associative. */
  long combine(long a, long b);

  @Override
  default void reduceTile(int index, int lane, int[] shared) {
    new Tile<>(new Words.OfLong(), index, lane, values().length)
        .reduce(i -> values()[i], identity(), this::combine, shared, (i, x) -> results()[i] = x);
  }
}
