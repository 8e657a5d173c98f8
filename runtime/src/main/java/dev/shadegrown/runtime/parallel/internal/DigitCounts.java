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
import dev.shadegrown.internal.Tile;
import dev.shadegrown.internal.Trusted;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** Counts the digits in each tile, into a table that holds all tiles of one digit together. */
@Shader
record DigitCounts(@Constant ElementType type, Digit digit, int[] keys, int[] counts) {
  @Trusted
  @ComputeEntry(workgroupSize = Tile.LANES)
  void count(
      @WorkgroupId IVec2 group,
      @NumWorkgroups IVec2 groups,
      @LocalIndex int lane,
      @Workgroup(Tile.LANES) AtomicIntegerArray seen) {
    Tile<Integer> tile = type.tileOf(keys, Tile.index(group, groups), lane);
    int[] own = new int[Tile.ITEMS];
    // Padding has the highest digit and is in the last tile, so its count moves nothing.
    tile.read(
        i -> digit.word(type, keys, i),
        Scatter.PADDING,
        lane,
        Tile.LANES,
        (k, key) -> own[k] = key);
    seen.set(lane, 0);
    workgroupBarrier();
    for (int k = 0; k < Tile.ITEMS; k++) {
      seen.getAndIncrement(digit.of(type, own[k]));
    }
    workgroupBarrier();
    if (lane < digit.radix() && tile.exists()) {
      counts[lane * Tile.count(tile.length(), 1) + tile.index()] = seen.get(lane);
    }
  }
}
