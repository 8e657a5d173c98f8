package dev.shadegrown.runtime.parallel;

import dev.shadegrown.ShaderLibrary;
import dev.shadegrown.internal.Tile;
import dev.shadegrown.internal.Words;

/** A {@link Reduction} of doubles. */
@ShaderLibrary
public interface DoubleReduction extends Reduction {
  /** Returns the elements that one step combines. */
  double[] values();

  /** Returns where that step puts the result of each workgroup. */
  double[] results();

  /** Returns the value that changes nothing when it is combined with another. */
  double identity();

  /** Combines two values, of which {@code a} comes first. It must be associative. */
  double combine(double a, double b);

  @Override
  default void reduceTile(int index, int lane, int[] shared) {
    new Tile<>(new Words.OfDouble(), index, lane, values().length)
        .reduce(i -> values()[i], identity(), this::combine, shared, (i, x) -> results()[i] = x);
  }
}
