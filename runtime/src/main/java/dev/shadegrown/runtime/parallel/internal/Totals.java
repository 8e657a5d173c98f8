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

/**
 * Reduces each run of tiles with a built-in operator. Those commute, so elements stay in registers.
 */
@Shader
public record Totals(@Constant Operation operation, int tilesEach, int[] values, int[] results) {
  /** Enough to fill a large GPU twice, and few enough that the host adds them up at once. */
  private static final int MAX_WORKGROUPS = 2048;

  /**
   * Reduces a buffer in one dispatch. A second would take longer than the host does for the rest.
   */
  public static int of(Gpu gpu, Operation operation, GpuBuffer<int[]> data) {
    int tiles = Math.max(Tiles.count(data.length()), 1);
    int tilesEach = Math.ceilDiv(tiles, MAX_WORKGROUPS);
    int workgroups = Math.ceilDiv(tiles, tilesEach);
    try (Scratch<int[]> scratch = Scratch.ints(gpu, workgroups)) {
      TotalsGpu.bind(gpu, operation, tilesEach, data, scratch.buffer()).reduce(workgroups);
      return operation.fold(scratch.buffer().read());
    }
  }

  @Trusted
  @ComputeEntry(workgroupSize = Tiles.LANES)
  void reduce(
      @WorkgroupId IVec2 group,
      @NumWorkgroups IVec2 groups,
      @LocalIndex int lane,
      @Workgroup(Tiles.LANES) int[] shared) {
    int run = Tiles.index(group, groups);
    int own = operation.identity();
    for (int tile = run * tilesEach; tile < (run + 1) * tilesEach; tile++) {
      int[] items = new int[Tiles.ITEMS];
      Tiles.read(
          i -> values[i],
          values.length,
          operation.identity(),
          tile,
          lane,
          Tiles.LANES,
          (k, value) -> items[k] = value);
      own = operation.apply(own, Tiles.fold(operation::apply, k -> items[k], Tiles.ITEMS));
    }
    int total =
        Tiles.total(own, operation::apply, lane, i -> shared[i], (i, value) -> shared[i] = value);
    if (lane == 0 && run < results.length) {
      results[run] = total;
    }
  }
}
