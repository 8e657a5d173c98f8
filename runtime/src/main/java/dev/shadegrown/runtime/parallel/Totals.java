package dev.shadegrown.runtime.parallel;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Constant;
import dev.shadegrown.IVec2;
import dev.shadegrown.LocalIndex;
import dev.shadegrown.NumWorkgroups;
import dev.shadegrown.Shader;
import dev.shadegrown.Workgroup;
import dev.shadegrown.WorkgroupId;
import dev.shadegrown.internal.Trusted;

/** Reduces each tile with a built-in operator. */
@Shader
record Totals(@Constant Operation operation, int[] values, int[] results) implements IntReduction {
  @Override
  public int identity() {
    return operation.identity();
  }

  @Override
  public int combine(int a, int b) {
    return operation.apply(a, b);
  }

  @Override
  @Trusted
  @ComputeEntry(workgroupSize = Tiles.LANES)
  public void reduce(
      @WorkgroupId IVec2 group,
      @NumWorkgroups IVec2 groups,
      @LocalIndex int lane,
      @Workgroup(Tiles.SHARED) int[] shared) {
    IntReduction.super.reduce(group, groups, lane, shared);
  }
}
