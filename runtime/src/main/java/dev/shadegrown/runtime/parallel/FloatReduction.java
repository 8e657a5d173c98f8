package dev.shadegrown.runtime.parallel;

import static dev.shadegrown.Builtins.floatBitsToInt;
import static dev.shadegrown.Builtins.intBitsToFloat;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.IVec2;
import dev.shadegrown.LocalIndex;
import dev.shadegrown.NumWorkgroups;
import dev.shadegrown.ShaderLibrary;
import dev.shadegrown.Workgroup;
import dev.shadegrown.WorkgroupId;
import dev.shadegrown.internal.Tiles;

/**
 * An operator for {@link Parallel#reduce}. Implement it with a shader record that has exactly the
 * components {@code float[] values} and {@code float[] results}, as for {@link IntReduction}.
 */
@ShaderLibrary
public interface FloatReduction {
  /** Returns the elements that one step combines. */
  float[] values();

  /** Returns where that step puts the result of each workgroup. */
  float[] results();

  /** Returns the value that changes nothing when it is combined with another. */
  float identity();

  /** Combines two values, of which {@code a} comes first. It must be associative. */
  float combine(float a, float b);

  /** The entry that {@link Parallel} dispatches. */
  @ComputeEntry(workgroupSize = Tiles.LANES)
  default void reduce(
      @WorkgroupId IVec2 group,
      @NumWorkgroups IVec2 groups,
      @LocalIndex int lane,
      @Workgroup(Tiles.SHARED) int[] shared) {
    int tile = Tiles.index(group, groups);
    int total =
        Tiles.reduce(
            i -> floatBitsToInt(values()[i]),
            values().length,
            floatBitsToInt(identity()),
            (a, b) -> floatBitsToInt(combine(intBitsToFloat(a), intBitsToFloat(b))),
            tile,
            lane,
            shared);
    if (lane == 0 && tile < results().length) {
      results()[tile] = intBitsToFloat(total);
    }
  }
}
