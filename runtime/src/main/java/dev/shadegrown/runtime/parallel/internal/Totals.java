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

/** Reduces each tile with a built-in operator. Those commute, so elements stay in registers. */
@Shader
record Totals(@Constant Operation operation, int[] values, int[] results) {
  @Trusted
  @ComputeEntry(workgroupSize = Tiles.LANES)
  void reduce(
      @WorkgroupId IVec2 group,
      @NumWorkgroups IVec2 groups,
      @LocalIndex int lane,
      @Workgroup(Tiles.LANES) int[] shared) {
    int tile = Tiles.index(group, groups);
    int[] items = new int[Tiles.ITEMS];
    Tiles.read(
        i -> values[i],
        values.length,
        operation.identity(),
        tile,
        lane,
        Tiles.LANES,
        (k, value) -> items[k] = value);
    int own = Tiles.fold(operation::apply, k -> items[k], Tiles.ITEMS);
    int total =
        Tiles.total(own, operation::apply, lane, i -> shared[i], (i, value) -> shared[i] = value);
    if (lane == 0 && tile < results.length) {
      results[tile] = total;
    }
  }
}
