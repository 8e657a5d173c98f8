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
import java.util.List;

/**
 * Replaces each tile by its running sums.
 *
 * @param carries for each tile, the sum of those before it; empty if there is only one
 */
@Shader
public record Scan(
    @Constant ElementType type,
    @Constant Operation sum,
    @Constant boolean inclusive,
    int[] data,
    int[] carries) {
  /** Replaces each element by the sum of itself and all before it. */
  public static void inclusive(Elements data) {
    inPlace(Operation.SUM_FROM_FIRST, true, data);
  }

  /** Replaces each element by the sum of all before it. */
  public static void exclusive(Elements data) {
    inPlace(Operation.SUM, false, data);
  }

  /** Scans in three passes over memory: totals, their own scan, then the tiles. */
  private static void inPlace(Operation sum, boolean inclusive, Elements data) {
    if (data.length() == 0) {
      return;
    }
    try (Scratch scratch = new Scratch(data.gpu)) {
      int span = Reducer.span(data);
      Elements carries =
          data.length() <= span
              ? scratch.borrow(data.type, 0)
              : Reducer.of(sum, data).tileTotals(data, scratch);
      inPlace(sum, false, carries);
      List<Elements.Window> windows = Reducer.windows(data);
      Elements part =
          windows.size() == 1
              ? carries
              : scratch.borrow(data.type, windows.getFirst().elements().tiles());
      for (Elements.Window window : windows) {
        int tiles = window.elements().tiles();
        if (windows.size() > 1) {
          carries.copyTo(window.first() / span, part, 0, tiles);
        }
        Grid.dispatch(
            ScanGpu.bind(data.gpu, data.type, sum, inclusive, window.words(), part.words()),
            data.type.entry(),
            tiles);
      }
    }
  }

  @Trusted
  @ComputeEntry(workgroupSize = Tile.LANES)
  void narrow(
      @WorkgroupId IVec2 group,
      @NumWorkgroups IVec2 groups,
      @LocalIndex int lane,
      @Workgroup(Tile.SHARED) int[] shared) {
    scan(type.narrow(), Tile.index(group, groups), lane, shared);
  }

  @Trusted
  @ComputeEntry(workgroupSize = Tile.LANES)
  void wide(
      @WorkgroupId IVec2 group,
      @NumWorkgroups IVec2 groups,
      @LocalIndex int lane,
      @Workgroup(Tile.SHARED) int[] shared) {
    scan(type.wide(), Tile.index(group, groups), lane, shared);
  }

  private <T> void scan(Arithmetic<T> arithmetic, int index, int lane, int[] shared) {
    Words<T> words = arithmetic.words();
    Tile<T> tile = new Tile<>(words, index, lane, words.length(data));
    if (!tile.exists()) {
      return;
    }
    T zero = arithmetic.identity(sum);
    T carry = carries.length == 0 ? zero : words.get(carries, index);
    tile.scan(
        i -> words.get(data, i),
        zero,
        arithmetic::add,
        shared,
        // The carry comes last, so that small floats add up before they meet a large one.
        (without, with) -> arithmetic.add(carry, inclusive ? with : without),
        (i, value) -> words.set(data, i, value));
  }
}
