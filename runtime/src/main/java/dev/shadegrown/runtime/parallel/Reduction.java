package dev.shadegrown.runtime.parallel;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.IVec2;
import dev.shadegrown.LocalIndex;
import dev.shadegrown.NumWorkgroups;
import dev.shadegrown.ShaderLibrary;
import dev.shadegrown.Workgroup;
import dev.shadegrown.WorkgroupId;
import dev.shadegrown.internal.Tile;

/**
 * What the operators for {@link Parallel#reduce} share. Implement {@link IntReduction}, {@link
 * LongReduction}, {@link FloatReduction} or {@link DoubleReduction} with a shader record that has
 * exactly the components {@code values} and {@code results}:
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
public interface Reduction {
  /** Combines one tile of the values. The interface for each element type implements it. */
  void reduceTile(int index, int lane, int[] shared);

  /** The entry that {@link Parallel} dispatches. */
  @ComputeEntry(workgroupSize = Tile.LANES)
  default void reduce(
      @WorkgroupId IVec2 group,
      @NumWorkgroups IVec2 groups,
      @LocalIndex int lane,
      @Workgroup(Tile.SHARED) int[] shared) {
    reduceTile(Tile.index(group, groups), lane, shared);
  }
}
