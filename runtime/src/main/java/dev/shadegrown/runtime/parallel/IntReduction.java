package dev.shadegrown.runtime.parallel;

import dev.shadegrown.ShaderLibrary;
import dev.shadegrown.internal.Tile;
import dev.shadegrown.internal.Words;

/** A {@link Reduction} of ints. */
@ShaderLibrary
public interface IntReduction extends Reduction {
  /** Returns the elements that one step combines. */
  int[] values();

  /** Returns where that step puts the result of each workgroup. */
  int[] results();

  /** Returns the value that changes nothing when it is combined with another. */
  int identity();

  /** Combines two values, of which {@code a} comes first. It must be associative. */
  int combine(int a, int b);

  @Override
  default void reduceTile(int index, int lane, int[] shared) {
    new Tile<>(new Words.OfInt(), index, lane, values().length)
        .reduce(i -> values()[i], identity(), this::combine, shared, (i, x) -> results()[i] = x);
  }
}
