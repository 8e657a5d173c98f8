package dev.shadegrown.runtime.parallel.internal;

import static dev.shadegrown.Builtins.storageBarrier;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Constant;
import dev.shadegrown.Index;
import dev.shadegrown.LocalIndex;
import dev.shadegrown.Shader;
import dev.shadegrown.Workgroup;
import dev.shadegrown.internal.Tile;
import dev.shadegrown.internal.Trusted;
import dev.shadegrown.internal.Words;

/**
 * Finds the greatest elements without sorting them all. Each pass counts one byte of the elements
 * whose higher bytes are those found so far, and so finds one more byte of the k-th greatest.
 *
 * @param shift the place of this pass's byte in an element's {@link ElementType#rank}
 * @param state the bytes found, as an unsigned long, and then how many elements that start with
 *     them are wanted
 * @param output the k-th greatest element; for {@link #invert}, the elements to change
 */
@Shader
public record RadixSelect(
    @Constant ElementType type,
    int shift,
    int k,
    int[] data,
    int[] counts,
    int[] state,
    int[] output) {
  private static final int RADIX = Tile.LANES;
  private static final int FIRST_SHIFT = Long.SIZE - Byte.SIZE;
  private static final int WANTED = 2;

  /** Lists the greatest elements and their indices, from the greatest down. */
  public static void topK(Elements data, Elements values, Elements indices) {
    int k = values.length();
    if (k > data.length()) {
      throw new IllegalArgumentException(
          "cannot find the " + k + " greatest of " + data.length() + " elements");
    }
    if (k == 0) {
      return;
    }
    try (Scratch scratch = new Scratch(data.gpu)) {
      Elements least = scratch.borrow(data.type, 1);
      Elements counts = scratch.ints(RADIX);
      Elements state = scratch.ints(WANTED + 1);
      counts.buffer().clear();
      RadixSelectGpu kernel =
          RadixSelectGpu.bind(
              data.gpu,
              data.type,
              FIRST_SHIFT,
              k,
              scratch.ints(0).words(),
              counts.words(),
              state.words(),
              least.words());
      for (int pass = 0; pass < Integer.BYTES * data.type.width(); pass++) {
        kernel.shift(FIRST_SHIFT - pass * Byte.SIZE);
        for (Elements.Window window : data.windows()) {
          kernel.data(window.words()).count(window.length());
        }
        kernel.choose(1);
      }
      Selection greatest =
          new Selection(
              scratch,
              data,
              data.windowLength(),
              least,
              Matches.Test.ABOVE_PIVOT,
              Matches.Test.EQUAL_TO_PIVOT);
      Elements keys = scratch.borrow(data.type.integer(), k);
      greatest.indices(indices);
      Permutation.gather(data, indices, keys);
      for (Elements.Window window : keys.windows()) {
        kernel.output(window.words()).invert(window.length());
      }
      RadixSort.sort(keys, indices);
      Permutation.gather(data, indices, values);
    }
  }

  /** Not {@link Trusted}, since such an entry cannot accumulate. */
  @ComputeEntry
  void count(@Index int i) {
    long rest = (type.rank(data, i) ^ Long.MIN_VALUE ^ found()) >>> shift;
    if (rest >>> Byte.SIZE == 0) {
      counts[(int) rest]++;
    }
  }

  /** Finds the byte at which the counts, from the highest down, reach the number wanted. */
  @Trusted
  @ComputeEntry(workgroupSize = RADIX)
  void choose(@LocalIndex int lane, @Workgroup(RADIX) int[] shared) {
    int digit = RADIX - 1 - lane;
    int own = counts[digit];
    counts[digit] = 0;
    int wanted = shift == FIRST_SHIFT ? k : state[WANTED];
    long found = found() | (long) digit << shift;
    int above =
        new Tile<>(new Words.OfInt(), 0, lane, RADIX)
            .before(own, 0, Integer::sum, i -> shared[i], (i, value) -> shared[i] = value);
    storageBarrier();
    if (above < wanted && wanted <= above + own) {
      new Words.OfLong().set(state, 0, found);
      state[WANTED] = wanted - above;
      type.setRank(output, 0, found ^ Long.MIN_VALUE);
    }
  }

  /** Replaces an element by an integer that sorts the other way round. */
  @Trusted
  @ComputeEntry
  void invert(@Index int i) {
    type.integer().setRank(output, i, ~type.rank(output, i));
  }

  private long found() {
    return shift == FIRST_SHIFT ? 0 : new Words.OfLong().get(state, 0);
  }
}
