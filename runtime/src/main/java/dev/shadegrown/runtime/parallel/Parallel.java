package dev.shadegrown.runtime.parallel;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Tiles;
import dev.shadegrown.runtime.Binder;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.parallel.internal.Grid;
import dev.shadegrown.runtime.parallel.internal.Operation;
import dev.shadegrown.runtime.parallel.internal.RadixSort;
import dev.shadegrown.runtime.parallel.internal.Scan;
import dev.shadegrown.runtime.parallel.internal.Scratch;
import dev.shadegrown.runtime.parallel.internal.Totals;
import java.util.NoSuchElementException;

/**
 * Reductions, prefix sums and sorts of any length. A buffer stays on the device; an array is
 * uploaded, and updated if the operation changes it.
 *
 * <p>Java cannot overload on a buffer's type argument alone, so the methods for {@code int} buffers
 * end in {@code Void... none}, for which nothing is passed.
 */
public final class Parallel {
  /**
   * The generated {@code bind} method of an {@link IntReduction} or a {@link FloatReduction}.
   *
   * @param <T> {@code int[]} or {@code float[]}
   */
  @FunctionalInterface
  public interface Operator<T> {
    /** Binds the shader for one step. */
    Binder bind(Gpu gpu, GpuBuffer<T> values, GpuBuffer<T> results);
  }

  private Parallel() {}

  /**
   * Returns the sum. It adds as a tree, which rounds less than a loop does, and the same way each
   * time.
   */
  public static float sum(Gpu gpu, GpuBuffer<float[]> data) {
    return Float.intBitsToFloat(total(gpu, Operation.FLOAT_SUM, data.asInts()));
  }

  /**
   * Returns the sum. It adds as a tree, which rounds less than a loop does, and the same way each
   * time.
   */
  public static float sum(Gpu gpu, float[] data) {
    try (GpuBuffer<float[]> dataBuffer = gpu.buffer(data)) {
      return sum(gpu, dataBuffer);
    }
  }

  /** Returns the sum, which wraps as {@code int} addition does. */
  public static int sum(Gpu gpu, GpuBuffer<int[]> data, Void... none) {
    return total(gpu, Operation.INT_SUM, data);
  }

  /** Returns the sum, which wraps as {@code int} addition does. */
  public static int sum(Gpu gpu, int[] data) {
    try (GpuBuffer<int[]> dataBuffer = gpu.buffer(data)) {
      return sum(gpu, dataBuffer);
    }
  }

  /** Returns the least element, as {@link Math#min} finds it; there must be one. */
  public static float min(Gpu gpu, GpuBuffer<float[]> data) {
    return Float.intBitsToFloat(total(gpu, Operation.FLOAT_MIN, data.asInts()));
  }

  /** Returns the least element, as {@link Math#min} finds it; there must be one. */
  public static float min(Gpu gpu, float[] data) {
    try (GpuBuffer<float[]> dataBuffer = gpu.buffer(data)) {
      return min(gpu, dataBuffer);
    }
  }

  /** Returns the least element, as {@link Math#min} finds it; there must be one. */
  public static int min(Gpu gpu, GpuBuffer<int[]> data, Void... none) {
    return total(gpu, Operation.INT_MIN, data);
  }

  /** Returns the least element, as {@link Math#min} finds it; there must be one. */
  public static int min(Gpu gpu, int[] data) {
    try (GpuBuffer<int[]> dataBuffer = gpu.buffer(data)) {
      return min(gpu, dataBuffer);
    }
  }

  /** Returns the greatest element, as {@link Math#max} finds it; there must be one. */
  public static float max(Gpu gpu, GpuBuffer<float[]> data) {
    return Float.intBitsToFloat(total(gpu, Operation.FLOAT_MAX, data.asInts()));
  }

  /** Returns the greatest element, as {@link Math#max} finds it; there must be one. */
  public static float max(Gpu gpu, float[] data) {
    try (GpuBuffer<float[]> dataBuffer = gpu.buffer(data)) {
      return max(gpu, dataBuffer);
    }
  }

  /** Returns the greatest element, as {@link Math#max} finds it; there must be one. */
  public static int max(Gpu gpu, GpuBuffer<int[]> data, Void... none) {
    return total(gpu, Operation.INT_MAX, data);
  }

  /** Returns the greatest element, as {@link Math#max} finds it; there must be one. */
  public static int max(Gpu gpu, int[] data) {
    try (GpuBuffer<int[]> dataBuffer = gpu.buffer(data)) {
      return max(gpu, dataBuffer);
    }
  }

  /**
   * Combines all elements in order with a {@link FloatReduction}; no elements give its identity.
   */
  public static float reduce(Gpu gpu, GpuBuffer<float[]> data, Operator<float[]> operator) {
    return reduceTiles(gpu, data, operator, float[].class)[0];
  }

  /**
   * Combines all elements in order with a {@link FloatReduction}; no elements give its identity.
   */
  public static float reduce(Gpu gpu, float[] data, Operator<float[]> operator) {
    try (GpuBuffer<float[]> dataBuffer = gpu.buffer(data)) {
      return reduce(gpu, dataBuffer, operator);
    }
  }

  /** Combines all elements in order with an {@link IntReduction}; no elements give its identity. */
  public static int reduce(Gpu gpu, GpuBuffer<int[]> data, Operator<int[]> operator, Void... none) {
    return reduceTiles(gpu, data, operator, int[].class)[0];
  }

  /** Combines all elements in order with an {@link IntReduction}; no elements give its identity. */
  public static int reduce(Gpu gpu, int[] data, Operator<int[]> operator) {
    try (GpuBuffer<int[]> dataBuffer = gpu.buffer(data)) {
      return reduce(gpu, dataBuffer, operator);
    }
  }

  /** Replaces each element by the sum of itself and all before it. */
  public static void prefixSum(Gpu gpu, GpuBuffer<float[]> data) {
    Scan.inPlace(gpu, Operation.FLOAT_SUM, true, data.asInts());
  }

  /** Replaces each element by the sum of itself and all before it. */
  public static void prefixSum(Gpu gpu, float[] data) {
    try (GpuBuffer<float[]> dataBuffer = gpu.buffer(data)) {
      prefixSum(gpu, dataBuffer);
      dataBuffer.readInto(data);
    }
  }

  /** Replaces each element by the sum of itself and all before it. */
  public static void prefixSum(Gpu gpu, GpuBuffer<int[]> data, Void... none) {
    Scan.inPlace(gpu, Operation.INT_SUM, true, data);
  }

  /** Replaces each element by the sum of itself and all before it. */
  public static void prefixSum(Gpu gpu, int[] data) {
    try (GpuBuffer<int[]> dataBuffer = gpu.buffer(data)) {
      prefixSum(gpu, dataBuffer);
      dataBuffer.readInto(data);
    }
  }

  /** Replaces each element by the sum of all before it, so the first becomes zero. */
  public static void exclusivePrefixSum(Gpu gpu, GpuBuffer<float[]> data) {
    Scan.inPlace(gpu, Operation.FLOAT_SUM, false, data.asInts());
  }

  /** Replaces each element by the sum of all before it, so the first becomes zero. */
  public static void exclusivePrefixSum(Gpu gpu, float[] data) {
    try (GpuBuffer<float[]> dataBuffer = gpu.buffer(data)) {
      exclusivePrefixSum(gpu, dataBuffer);
      dataBuffer.readInto(data);
    }
  }

  /** Replaces each element by the sum of all before it, so the first becomes zero. */
  public static void exclusivePrefixSum(Gpu gpu, GpuBuffer<int[]> data, Void... none) {
    Scan.inPlace(gpu, Operation.INT_SUM, false, data);
  }

  /** Replaces each element by the sum of all before it, so the first becomes zero. */
  public static void exclusivePrefixSum(Gpu gpu, int[] data) {
    try (GpuBuffer<int[]> dataBuffer = gpu.buffer(data)) {
      exclusivePrefixSum(gpu, dataBuffer);
      dataBuffer.readInto(data);
    }
  }

  /** Sorts in place, into the order of {@link java.util.Arrays#sort(float[])}. */
  public static void sort(Gpu gpu, GpuBuffer<float[]> keys) {
    RadixSort.sort(gpu, true, keys, null);
  }

  /** Sorts in place, into the order of {@link java.util.Arrays#sort(float[])}. */
  public static void sort(Gpu gpu, float[] keys) {
    try (GpuBuffer<float[]> keysBuffer = gpu.buffer(keys)) {
      sort(gpu, keysBuffer);
      keysBuffer.readInto(keys);
    }
  }

  /**
   * Sorts in place, and moves each value with its key. Equal keys keep their order. The values are
   * ints or floats.
   */
  public static void sort(Gpu gpu, GpuBuffer<float[]> keys, GpuBuffer<?> values) {
    RadixSort.sort(gpu, true, keys, requireNonNull(values, "values"));
  }

  /** Sorts in place, and moves each value with its key. Equal keys keep their order. */
  public static void sort(Gpu gpu, float[] keys, int[] values) {
    try (GpuBuffer<float[]> keysBuffer = gpu.buffer(keys);
        GpuBuffer<int[]> valuesBuffer = gpu.buffer(values)) {
      sort(gpu, keysBuffer, valuesBuffer);
      keysBuffer.readInto(keys);
      valuesBuffer.readInto(values);
    }
  }

  /** Sorts in place, and moves each value with its key. Equal keys keep their order. */
  public static void sort(Gpu gpu, float[] keys, float[] values) {
    try (GpuBuffer<float[]> keysBuffer = gpu.buffer(keys);
        GpuBuffer<float[]> valuesBuffer = gpu.buffer(values)) {
      sort(gpu, keysBuffer, valuesBuffer);
      keysBuffer.readInto(keys);
      valuesBuffer.readInto(values);
    }
  }

  /** Sorts in place, into the order of {@link java.util.Arrays#sort(int[])}. */
  public static void sort(Gpu gpu, GpuBuffer<int[]> keys, Void... none) {
    RadixSort.sort(gpu, false, keys, null);
  }

  /** Sorts in place, into the order of {@link java.util.Arrays#sort(int[])}. */
  public static void sort(Gpu gpu, int[] keys) {
    try (GpuBuffer<int[]> keysBuffer = gpu.buffer(keys)) {
      sort(gpu, keysBuffer);
      keysBuffer.readInto(keys);
    }
  }

  /**
   * Sorts in place, and moves each value with its key. Equal keys keep their order. The values are
   * ints or floats.
   */
  public static void sort(Gpu gpu, GpuBuffer<int[]> keys, GpuBuffer<?> values, Void... none) {
    RadixSort.sort(gpu, false, keys, requireNonNull(values, "values"));
  }

  /** Sorts in place, and moves each value with its key. Equal keys keep their order. */
  public static void sort(Gpu gpu, int[] keys, int[] values) {
    try (GpuBuffer<int[]> keysBuffer = gpu.buffer(keys);
        GpuBuffer<int[]> valuesBuffer = gpu.buffer(values)) {
      sort(gpu, keysBuffer, valuesBuffer);
      keysBuffer.readInto(keys);
      valuesBuffer.readInto(values);
    }
  }

  /** Sorts in place, and moves each value with its key. Equal keys keep their order. */
  public static void sort(Gpu gpu, int[] keys, float[] values) {
    try (GpuBuffer<int[]> keysBuffer = gpu.buffer(keys);
        GpuBuffer<float[]> valuesBuffer = gpu.buffer(values)) {
      sort(gpu, keysBuffer, valuesBuffer);
      keysBuffer.readInto(keys);
      valuesBuffer.readInto(values);
    }
  }

  /** Frees the working buffers, at most 1.25 GiB, that a device keeps for later calls. */
  public static void releaseScratch(Gpu gpu) {
    Scratch.release(gpu);
  }

  private static int total(Gpu gpu, Operation operation, GpuBuffer<int[]> data) {
    if (data.length() == 0 && operation != Operation.INT_SUM && operation != Operation.FLOAT_SUM) {
      throw new NoSuchElementException(
          "there are no elements, so none is the least or the greatest");
    }
    return Totals.of(gpu, operation, data);
  }

  /** Reduces each tile, then the tiles of those results, until one element is left. */
  private static <T> T reduceTiles(
      Gpu gpu, GpuBuffer<T> data, Operator<T> operator, Class<T> type) {
    int tiles = Math.max(Tiles.count(data.length()), 1);
    try (Scratch<T> scratch = Scratch.of(gpu, type, tiles)) {
      GpuBuffer<T> results = scratch.buffer();
      Grid.dispatch(operator.bind(gpu, data, results), "reduce", tiles);
      return tiles == 1 ? results.read() : reduceTiles(gpu, results, operator, type);
    }
  }
}
