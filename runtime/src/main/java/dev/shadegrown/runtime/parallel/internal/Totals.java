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
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;

/** Reduces each tile with a built-in operator. Those commute, so elements stay in registers. */
@Shader
public record Totals(@Constant Operation operation, int[] values, int[] results) {
  /** The host combines so many totals sooner than one more dispatch would. */
  private static final int FEW = 1024;

  /** Reduces a buffer, and then the totals of its tiles. */
  public static int of(Gpu gpu, Operation operation, GpuBuffer<int[]> data) {
    int tiles = Math.max(Tiles.count(data.length()), 1);
    try (Scratch<int[]> scratch = Scratch.ints(gpu, tiles)) {
      GpuBuffer<int[]> totals = scratch.buffer();
      Grid.dispatch(TotalsGpu.bind(gpu, operation, data, totals), "reduce", tiles);
      return tiles <= FEW ? operation.fold(totals.read()) : of(gpu, operation, totals);
    }
  }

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
