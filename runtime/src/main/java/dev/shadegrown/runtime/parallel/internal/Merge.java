package dev.shadegrown.runtime.parallel.internal;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Constant;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.internal.Trusted;
import dev.shadegrown.runtime.GpuBuffer;
import java.util.List;

/**
 * Merges sorted runs, each of which fills a binding. A key's place is the number of keys that come
 * before it, summed over the runs, so that no step needs more than two runs at once.
 *
 * @param order negative if the other run lies before the keys' own, and zero if it is that run
 */
@Shader
record Merge(@Constant ElementType type, int order, int[] keys, int[] other, int[] places) {
  /** Puts each column into the order that merging the runs gives. */
  static void inPlace(List<Elements.Window> runs, List<Elements> columns) {
    Elements all = columns.getFirst();
    try (Scratch scratch = new Scratch(all.gpu)) {
      Elements places = scratch.ints(all.length());
      places.buffer().clear();
      for (Elements.Window run : runs) {
        GpuBuffer<int[]> own = places.slice(run.first(), run.length()).words();
        for (Elements.Window other : runs) {
          MergeGpu.bind(
                  all.gpu, all.type, other.first() - run.first(), run.words(), other.words(), own)
              .count(run.length());
        }
      }
      for (Elements column : columns) {
        try (Scratch spare = new Scratch(all.gpu)) {
          Permutation.scatter(spare.copyOf(column), places, column);
        }
      }
    }
  }

  @Trusted
  @ComputeEntry
  void count(@Index int i) {
    places[i] += order == 0 ? i : before(type.rank(keys, i));
  }

  /** The keys of the other run that come before one of this rank. Equal keys keep their order. */
  private int before(long rank) {
    int low = 0;
    int high = type.length(other);
    while (low < high) {
      int middle = (low + high) >>> 1;
      long theirs = type.rank(other, middle);
      if (theirs < rank || (theirs == rank && order < 0)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
