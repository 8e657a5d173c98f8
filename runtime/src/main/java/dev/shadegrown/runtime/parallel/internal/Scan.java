package dev.shadegrown.runtime.parallel.internal;

import static dev.shadegrown.Builtins.workgroupBarrier;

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

/** Replaces each tile by its running sums, starting from the sum of the tiles before it. */
@Shader
public record Scan(
    @Constant Operation sum, @Constant boolean inclusive, int[] data, int[] carries) {
  /** Scans a buffer in three passes over its memory: totals, their own scan, then the tiles. */
  public static void inPlace(Gpu gpu, Operation sum, boolean inclusive, GpuBuffer<int[]> data) {
    int tiles = Tiles.count(data.length());
    if (tiles == 0) {
      return;
    }
    try (Scratch<int[]> scratch = Scratch.ints(gpu, tiles)) {
      GpuBuffer<int[]> carries = scratch.buffer();
      if (tiles > 1) {
        Grid.dispatch(TotalsGpu.bind(gpu, sum, data, carries), "reduce", tiles);
        inPlace(gpu, sum, false, carries);
      }
      Grid.dispatch(ScanGpu.bind(gpu, sum, inclusive, data, carries), "scan", tiles);
    }
  }

  @Trusted
  @ComputeEntry(workgroupSize = Tiles.LANES)
  void scan(
      @WorkgroupId IVec2 group,
      @NumWorkgroups IVec2 groups,
      @LocalIndex int lane,
      @Workgroup(Tiles.SHARED) int[] shared) {
    int tile = Tiles.index(group, groups);
    if (tile >= carries.length) {
      return;
    }
    int carry = tile == 0 ? 0 : carries[tile];
    int own = Tiles.stage(i -> data[i], data.length, 0, sum::apply, tile, lane, shared);
    int running =
        Tiles.before(
            own,
            0,
            sum::apply,
            lane,
            i -> shared[Tiles.SIZE + i],
            (i, value) -> shared[Tiles.SIZE + i] = value);
    for (int k = 0; k < Tiles.ITEMS; k++) {
      int next = sum.apply(running, shared[lane * Tiles.ITEMS + k]);
      // The carry comes last, so that small floats add up before they meet a large one.
      shared[lane * Tiles.ITEMS + k] = sum.apply(carry, inclusive ? next : running);
      running = next;
    }
    workgroupBarrier();
    Tiles.write(data.length, tile, lane, (_, at) -> data[tile * Tiles.SIZE + at] = shared[at]);
  }
}
