package dev.shadegrown.runtime.parallel.internal;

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

/** The scatter for devices with no subgroups. */
@Shader
record PortableScatter(
    Digit digit, int[] starts, int[] keys, int[] sortedKeys, int[] values, int[] sortedValues)
    implements Scatter {
  @Trusted
  @ComputeEntry(workgroupSize = Tiles.LANES)
  void scatter(
      @WorkgroupId IVec2 group,
      @NumWorkgroups IVec2 groups,
      @LocalIndex int lane,
      @Workgroup(Tiles.SHARED) AtomicIntegerArray shared) {
    move(
        Tiles.index(group, groups),
        lane,
        1,
        (counter, _) -> shared.getAndIncrement(counter),
        shared);
  }
}
