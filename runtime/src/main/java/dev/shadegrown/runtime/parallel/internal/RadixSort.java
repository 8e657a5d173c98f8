package dev.shadegrown.runtime.parallel.internal;

import dev.shadegrown.internal.Tiles;
import dev.shadegrown.runtime.Binder;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** A stable sort from the lowest digit up: count, sum the counts, scatter, for each digit. */
public final class RadixSort {
  private static final Map<Gpu, Integer> TEAM_SIZES =
      Collections.synchronizedMap(new WeakHashMap<>());

  private RadixSort() {}

  public static void sort(
      Gpu gpu, boolean floats, GpuBuffer<?> keys, @Nullable GpuBuffer<?> values) {
    if (values != null && values.length() != keys.length()) {
      throw new IllegalArgumentException(
          "each key needs one value, but there are "
              + keys.length()
              + " keys and "
              + values.length()
              + " values");
    }
    if (keys.length() > 1) {
      GpuBuffer<int[]> moved = values == null || values.equals(keys) ? null : values.asInts();
      sort(gpu, floats, keys.asInts(), moved, TEAM_SIZES.computeIfAbsent(gpu, RadixSort::teamSize));
    }
  }

  private static void sort(
      Gpu gpu,
      boolean floats,
      GpuBuffer<int[]> keys,
      @Nullable GpuBuffer<int[]> values,
      int teamSize) {
    int radix = teamSize * Scatter.DIGITS_PER_LANE;
    int tiles = Tiles.count(keys.length());
    try (Scratch<int[]> table = Scratch.ints(gpu, radix * tiles);
        Scratch<int[]> none = Scratch.ints(gpu, 0);
        Scratch<int[]> spareKeys = Scratch.ints(gpu, keys.length());
        Scratch<int[]> spareValues = Scratch.ints(gpu, values == null ? 0 : values.length())) {
      GpuBuffer<int[]> starts = table.buffer();
      List<GpuBuffer<int[]>> allKeys = List.of(keys, spareKeys.buffer());
      List<GpuBuffer<int[]>> allValues =
          List.of(values == null ? none.buffer() : values, spareValues.buffer());
      int from = 0;
      for (int shift = 0; shift < 32; shift += Integer.numberOfTrailingZeros(radix), from ^= 1) {
        Digit digit = new Digit(floats, shift, radix);

        Binder scatter =
            teamSize > 1
                ? SubgroupScatterGpu.bind(
                    gpu,
                    digit,
                    starts,
                    allKeys.get(from),
                    allKeys.get(from ^ 1),
                    allValues.get(from),
                    allValues.get(from ^ 1))
                : PortableScatterGpu.bind(
                    gpu,
                    digit,
                    starts,
                    allKeys.get(from),
                    allKeys.get(from ^ 1),
                    allValues.get(from),
                    allValues.get(from ^ 1));
        Grid.dispatch(DigitCountsGpu.bind(gpu, digit, allKeys.get(from), starts), "count", tiles);
        Scan.inPlace(gpu, Operation.INT_SUM, false, starts);
        Grid.dispatch(scatter, "scatter", tiles);
      }
      if (from == 1) {
        spareKeys.buffer().copyTo(keys);
        spareValues.buffer().copyTo(allValues.getFirst());
      }
    }
  }

  private static int teamSize(Gpu gpu) {
    if (!gpu.features().contains(Feature.SUBGROUPS)) {
      return 1;
    }
    try (GpuBuffer<int[]> sizes = gpu.buffer(int[].class, Tiles.LANES);
        GpuBuffer<int[]> none = gpu.buffer(int[].class, 0);
        GpuBuffer<int[]> noOutput = gpu.buffer(int[].class, 0)) {
      Grid.dispatch(
          SubgroupScatterGpu.bind(gpu, new Digit(false, 0, 0), none, none, sizes, none, noOutput),
          "scatter",
          1);
      return Arrays.stream(sizes.read()).min().orElseThrow();
    }
  }
}
