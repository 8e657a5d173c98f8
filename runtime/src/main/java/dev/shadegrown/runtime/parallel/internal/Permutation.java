package dev.shadegrown.runtime.parallel.internal;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Constant;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.internal.Trusted;
import dev.shadegrown.runtime.GpuBuffer;

/**
 * Copies elements to or from listed places. The places may lie in any window of a large buffer, so
 * there is a dispatch for each, which skips the places in the others.
 *
 * @param width the ints that one element takes
 * @param first the place of the first element of the window that the places point into
 */
@Shader
record Permutation(@Constant int width, int first, int[] places, int[] data, int[] into) {
  /** Does {@code into[i] = data[places[i]]} for each place. */
  static void gather(Elements data, Elements places, Elements into) {
    for (Elements.Window part : places.windows(places.windowLength(into))) {
      GpuBuffer<int[]> target = into.slice(part.first(), part.length()).words();
      for (Elements.Window source : data.windows()) {
        PermutationGpu.bind(
                data.gpu, data.type.width(), source.first(), part.words(), source.words(), target)
            .gather(part.length());
      }
    }
  }

  /** Does {@code into[places[i]] = data[i]} for each place. */
  static void scatter(Elements data, Elements places, Elements into) {
    for (Elements.Window part : data.windows()) {
      GpuBuffer<int[]> own = places.slice(part.first(), part.length()).words();
      for (Elements.Window target : into.windows()) {
        PermutationGpu.bind(
                data.gpu, data.type.width(), target.first(), own, part.words(), target.words())
            .scatter(part.length());
      }
    }
  }

  @Trusted
  @ComputeEntry
  void gather(@Index int i) {
    int at = places[i] - first;
    if (isIn(data, at)) {
      copy(width, data, at, into, i);
    }
  }

  @Trusted
  @ComputeEntry
  void scatter(@Index int i) {
    int at = places[i] - first;
    if (isIn(into, at)) {
      copy(width, data, i, into, at);
    }
  }

  private boolean isIn(int[] window, int at) {
    return at >= 0 && at < window.length >>> (width - 1);
  }

  /** Copies one element. */
  static void copy(int width, int[] data, int from, int[] into, int to) {
    into[to * width] = data[from * width];
    if (width == 2) {
      into[to * 2 + 1] = data[from * 2 + 1];
    }
  }
}
