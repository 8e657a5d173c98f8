package dev.shadegrown.runtime.parallel.internal;

import static dev.shadegrown.Builtins.workgroupUniformLoad;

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

/**
 * The kernels of a {@link Selection}, on one window of its data.
 *
 * @param width the ints that an element of {@code source} takes, or 0 to list indices
 * @param first the index of the window's first element
 * @param firstTile the place of its first tile in {@code starts}
 * @param firstPlace the place, among all matches, that {@code into} starts at
 * @param pivot the element that the test compares with
 * @param starts for each tile, its matches, and later the matches before it
 */
@Shader
record Matches(
    @Constant ElementType type,
    @Constant Test test,
    @Constant int width,
    int first,
    int firstTile,
    int firstPlace,
    int[] data,
    int[] pivot,
    int[] starts,
    int[] source,
    int[] into) {
  /** What an element must be to match. */
  enum Test {
    NOT_ZERO,
    ABOVE_PIVOT,
    EQUAL_TO_PIVOT,
    /** Other than the one before it, which for a window's first is the pivot. */
    FIRST_OF_RUN
  }

  @Trusted
  @ComputeEntry(workgroupSize = Tile.LANES)
  void count(
      @WorkgroupId IVec2 group,
      @NumWorkgroups IVec2 groups,
      @LocalIndex int lane,
      @Workgroup(Tile.LANES) int[] shared) {
    type.tileOf(data, Tile.index(group, groups), lane)
        .reduceInAnyOrder(
            this::ones, 0, Integer::sum, shared, (i, count) -> starts[firstTile + i] = count);
  }

  @Trusted
  @ComputeEntry(workgroupSize = Tile.LANES)
  void list(
      @WorkgroupId IVec2 group,
      @NumWorkgroups IVec2 groups,
      @LocalIndex int lane,
      @Workgroup(Tile.SHARED) int[] shared) {
    Tile<Integer> tile = type.tileOf(data, Tile.index(group, groups), lane);
    if (!tile.exists()) {
      return;
    }
    if (lane == 0) {
      shared[0] = starts[firstTile + tile.index()] - firstPlace;
      shared[1] = starts[firstTile + tile.index() + 1] - firstPlace;
    }
    int start = workgroupUniformLoad(shared, 0);
    int end = workgroupUniformLoad(shared, 1);
    int room = width == 2 ? into.length >>> 1 : into.length;
    if (Math.max(start, 0) >= Math.min(end, room)) {
      return;
    }
    tile.scan(
        this::ones,
        0,
        Integer::sum,
        shared,
        (without, with) -> with > without ? start + without : -1,
        (i, place) -> {
          if (place < 0 || place >= room) {
            return;
          }
          if (width == 0) {
            into[place] = first + i;
          } else {
            Permutation.copy(width, source, i, into, place);
          }
        });
  }

  private int ones(int i) {
    return matches(i) ? 1 : 0;
  }

  private boolean matches(int i) {
    long own = type.rank(data, i);
    return switch (test) {
      case NOT_ZERO -> own != 0;
      case ABOVE_PIVOT -> own > type.rank(pivot, 0);
      case EQUAL_TO_PIVOT -> own == type.rank(pivot, 0);
      case FIRST_OF_RUN ->
          i > 0 ? own != type.rank(data, i - 1) : first == 0 || own != type.rank(pivot, 0);
    };
  }
}
