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
import dev.shadegrown.internal.Words;

/** Reduces each tile with a built-in operator. */
@Shader
record Totals(
    @Constant ElementType type, @Constant Operation operation, int[] values, int[] results) {
  @Trusted
  @ComputeEntry(workgroupSize = Tile.LANES)
  void narrow(
      @WorkgroupId IVec2 group,
      @NumWorkgroups IVec2 groups,
      @LocalIndex int lane,
      @Workgroup(Tile.LANES) int[] shared) {
    reduce(type.narrow(), Tile.index(group, groups), lane, shared);
  }

  @Trusted
  @ComputeEntry(workgroupSize = Tile.LANES)
  void wide(
      @WorkgroupId IVec2 group,
      @NumWorkgroups IVec2 groups,
      @LocalIndex int lane,
      @Workgroup(2 * Tile.LANES) int[] shared) {
    reduce(type.wide(), Tile.index(group, groups), lane, shared);
  }

  private <T> void reduce(Arithmetic<T> arithmetic, int index, int lane, int[] shared) {
    Words<T> words = arithmetic.words();
    new Tile<>(words, index, lane, words.length(values))
        .reduceInAnyOrder(
            i -> words.get(values, i),
            arithmetic.identity(operation),
            (a, b) -> arithmetic.apply(operation, a, b),
            shared,
            (i, total) -> words.set(results, i, total));
  }
}
