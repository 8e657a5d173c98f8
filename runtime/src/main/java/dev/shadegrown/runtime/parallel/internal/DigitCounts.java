package dev.shadegrown.runtime.parallel.internal;

import static dev.shadegrown.Builtins.workgroupBarrier;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.IVec2;
import dev.shadegrown.LocalIndex;
import dev.shadegrown.NumWorkgroups;
import dev.shadegrown.Shader;
import dev.shadegrown.Workgroup;
import dev.shadegrown.WorkgroupId;
import dev.shadegrown.internal.Tiles;
import dev.shadegrown.internal.Trusted;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** Counts the digits in each tile, into a table that holds all tiles of one digit together. */
@Shader
record DigitCounts(Digit digit, int[] keys, int[] counts) {
  @Trusted
  @ComputeEntry(workgroupSize = Tiles.LANES)
  void count(
      @WorkgroupId IVec2 group,
      @NumWorkgroups IVec2 groups,
      @LocalIndex int lane,
      @Workgroup(Tiles.LANES) AtomicIntegerArray seen) {
    int tile = Tiles.index(group, groups);
    int tiles = Tiles.count(keys.length);
    int[] own = new int[Tiles.ITEMS];
    // Padding has the highest digit and is in the last tile, so its count moves nothing.
    Tiles.read(
        i -> keys[i],
        keys.length,
        Scatter.PADDING,
        tile,
        lane,
        Tiles.LANES,
        (k, key) -> own[k] = key);
    seen.set(lane, 0);
    workgroupBarrier();
    for (int k = 0; k < Tiles.ITEMS; k++) {
      seen.getAndIncrement(digit.of(own[k]));
    }
    workgroupBarrier();
    if (lane < digit.radix() && tile < tiles) {
      counts[lane * tiles + tile] = seen.get(lane);
    }
  }
}
