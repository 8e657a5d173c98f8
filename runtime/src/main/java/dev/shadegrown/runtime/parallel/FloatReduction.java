package dev.shadegrown.runtime.parallel;

import dev.shadegrown.ShaderLibrary;
import dev.shadegrown.internal.Tile;
import dev.shadegrown.internal.Words;

/** A {@link Reduction} of floats. */
@ShaderLibrary
public interface FloatReduction extends Reduction {
  /** Returns the elements that one step combines. */
  float[] values();

  /** Returns where that step puts the result of each workgroup. */
  float[] results();

  /** Returns the value that changes nothing when it is combined with another. */
  float identity();

  /** Combines two values, of which {@code a} comes first. It must be associative. */
  float combine(float a, float b);

  @Override
  default void reduceTile(int index, int lane, int[] shared) {
    new Tile<>(new Words.OfFloat(), index, lane, values().length)
        .reduce(i -> values()[i], identity(), this::combine, shared, (i, x) -> results()[i] = x);
  }
}
