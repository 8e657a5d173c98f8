package dev.shadegrown.runtime.parallel.internal;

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

/** The scatter for devices with no subgroups. */
@Shader
record PortableScatter(
    @Constant ElementType type,
    @Constant int valueWidth,
    Digit digit,
    int[] starts,
    int[] keys,
    int[] sortedKeys,
    int[] values,
    int[] sortedValues)
    implements Scatter {
  @Trusted
  @ComputeEntry(workgroupSize = Tile.LANES)
  void scatter(
      @WorkgroupId IVec2 group,
      @NumWorkgroups IVec2 groups,
      @LocalIndex int lane,
      @Workgroup(Tile.SHARED) AtomicIntegerArray shared) {
    move(
        Tile.index(group, groups),
        lane,
        1,
        (counter, _) -> shared.getAndIncrement(counter),
        shared);
  }
}
