package dev.shadegrown.runtime.parallel.internal;

import dev.shadegrown.internal.Tile;
import dev.shadegrown.runtime.Binder;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A stable sort from the lowest digit up: count, sum the counts, scatter, for each digit. */
public final class RadixSort {
  /** The constants of a scatter. Drivers pick a subgroup size for each pipeline. */
  private record Pipeline(ElementType type, int valueWidth) {}

  private static final Map<Gpu, Map<Pipeline, Integer>> TEAM_SIZES =
      Collections.synchronizedMap(new WeakHashMap<>());

  private RadixSort() {}

  /** Sorts keys in place, and moves the values with them, if there are any. */
  public static void sort(Elements keys, @Nullable Elements values) {
    int each = keys.windowLength(values == null ? keys : values);
    List<Elements.Window> runs = keys.windows(each);
    for (Elements.Window run : runs) {
      if (run.length() > 1) {
        sortRun(run.elements(), values == null ? null : values.slice(run.first(), run.length()));
      }
    }
    if (runs.size() > 1) {
      Merge.inPlace(runs, values == null ? List.of(keys) : List.of(keys, values));
    }
  }

  private static void sortRun(Elements keys, @Nullable Elements given) {
    Gpu gpu = keys.gpu;
    try (Scratch scratch = new Scratch(gpu)) {
      Elements values = given == null ? scratch.ints(0) : given;
      Pipeline pipeline = new Pipeline(keys.type, values.type.width());
      int teamSize =
          TEAM_SIZES
              .computeIfAbsent(gpu, _ -> new ConcurrentHashMap<>())
              .computeIfAbsent(pipeline, _ -> teamSize(gpu, pipeline));
      int radix = teamSize * Scatter.DIGITS_PER_LANE;
      int tiles = Tile.count(keys.length(), 1);
      Elements starts = scratch.ints(radix * tiles);
      List<Elements> allKeys = List.of(keys, scratch.borrow(keys.type, keys.length()));
      List<Elements> allValues = List.of(values, scratch.borrow(values.type, values.length()));
      ScatterBinder scatter = teamSize > 1 ? SubgroupScatterGpu::bind : PortableScatterGpu::bind;
      int from = 0;
      for (Digit digit : digits(keys.type, radix)) {
        GpuBuffer<int[]> source = allKeys.get(from).words();
        Binder move =
            scatter.bind(
                gpu,
                keys.type,
                pipeline.valueWidth,
                digit,
                starts.words(),
                source,
                allKeys.get(from ^ 1).words(),
                allValues.get(from).words(),
                allValues.get(from ^ 1).words());
        Grid.dispatch(
            DigitCountsGpu.bind(gpu, keys.type, digit, source, starts.words()), "count", tiles);
        Scan.exclusive(starts);
        Grid.dispatch(move, "scatter", tiles);
        from ^= 1;
      }
      if (from == 1) {
        allKeys.getLast().copyTo(0, keys, 0, keys.length());
        allValues.getLast().copyTo(0, values, 0, values.length());
      }
    }
  }

  private static List<Digit> digits(ElementType type, int radix) {
    List<Digit> digits = new ArrayList<>();
    for (int word = 0; word < type.width(); word++) {
      for (int shift = 0; shift < 32; shift += Integer.numberOfTrailingZeros(radix)) {
        digits.add(new Digit(32 * word + shift, radix));
      }
    }
    return digits;
  }

  private static int teamSize(Gpu gpu, Pipeline pipeline) {
    if (!gpu.features().contains(Feature.SUBGROUPS)) {
      return 1;
    }
    try (GpuBuffer<int[]> sizes = gpu.buffer(int[].class, Tile.LANES);
        GpuBuffer<int[]> none = gpu.buffer(int[].class, 0);
        GpuBuffer<int[]> noOutput = gpu.buffer(int[].class, 0)) {
      Digit probe = new Digit(0, 0);
      Grid.dispatch(
          SubgroupScatterGpu.bind(
              gpu, pipeline.type, pipeline.valueWidth, probe, none, none, sizes, none, noOutput),
          "scatter",
          1);
      return Arrays.stream(sizes.read()).min().orElseThrow();
    }
  }

  /** The generated {@code bind} of either {@link Scatter}. */
  private interface ScatterBinder {
    Binder bind(
        Gpu gpu,
        ElementType type,
        int valueWidth,
        Digit digit,
        GpuBuffer<int[]> starts,
        GpuBuffer<int[]> keys,
        GpuBuffer<int[]> sortedKeys,
        GpuBuffer<int[]> values,
        GpuBuffer<int[]> sortedValues);
  }
}
