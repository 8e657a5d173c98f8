package dev.shadegrown.runtime.parallel.internal;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Constant;
import dev.shadegrown.IVec2;
import dev.shadegrown.LocalIndex;
import dev.shadegrown.NumWorkgroups;
import dev.shadegrown.Shader;
import dev.shadegrown.Workgroup;
import dev.shadegrown.WorkgroupId;
import dev.shadegrown.internal.Tiles;
import dev.shadegrown.internal.Trusted;

/** Reduces each tile with a built-in operator. */
@Shader
record Totals(@Constant Operation operation, int[] values, int[] results) {
  @Trusted
  @ComputeEntry(workgroupSize = Tiles.LANES)
  void reduce(
      @WorkgroupId IVec2 group,
      @NumWorkgroups IVec2 groups,
      @LocalIndex int lane,
      @Workgroup(Tiles.SHARED) int[] shared) {
    int tile = Tiles.index(group, groups);
    int total =
        Tiles.reduce(
            i -> values[i],
            values.length,
            operation.identity(),
            operation::apply,
            tile,
            lane,
            shared);
    if (lane == 0 && tile < results.length) {
      results[tile] = total;
    }
  }
}
