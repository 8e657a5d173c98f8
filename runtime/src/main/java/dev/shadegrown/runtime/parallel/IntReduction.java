package dev.shadegrown.runtime.parallel;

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
 * components {@code int[] values} and {@code int[] results}:
 *
 * <pre>{@code
 * @Shader
 * record Bits(int[] values, int[] results) implements IntReduction {
 *   public int identity() { return 0; }
 *   public int combine(int a, int b) { return a | b; }
 * }
 *
 * int used = Parallel.reduce(gpu, flags, BitsGpu::bind);
 * }</pre>
 */
@ShaderLibrary
public interface IntReduction {
  /** Returns the elements that one step combines. */
  int[] values();

  /** Returns where that step puts the result of each workgroup. */
  int[] results();

  /** Returns the value that changes nothing when it is combined with another. */
  int identity();

  /** Combines two values, of which {@code a} comes first. It must be associative. */
  int combine(int a, int b);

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
            i -> values()[i], values().length, identity(), this::combine, tile, lane, shared);
    if (lane == 0 && tile < results().length) {
      results()[tile] = total;
    }
  }
}
