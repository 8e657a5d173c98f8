package dev.shadegrown.runtime.parallel;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.Binder;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.parallel.internal.ElementType;
import dev.shadegrown.runtime.parallel.internal.Elements;
import dev.shadegrown.runtime.parallel.internal.GroupTotals;
import dev.shadegrown.runtime.parallel.internal.Operation;
import dev.shadegrown.runtime.parallel.internal.Outputs;
import dev.shadegrown.runtime.parallel.internal.RadixSelect;
import dev.shadegrown.runtime.parallel.internal.RadixSort;
import dev.shadegrown.runtime.parallel.internal.Reducer;
import dev.shadegrown.runtime.parallel.internal.Scan;
import dev.shadegrown.runtime.parallel.internal.Scratch;
import dev.shadegrown.runtime.parallel.internal.Selection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Reductions, prefix sums, sorts and selections of an {@code int[]}, a {@code long[]}, a {@code
 * float[]} or a {@code double[]} of any length. An array is uploaded, and updated if the operation
 * changes it. A buffer stays on the device, and a call on buffers that returns nothing does not
 * wait.
 *
 * <p>Java cannot overload on a buffer's type argument alone, so some methods that return an element
 * end in a parameter {@code none}, for which nothing is passed.
 */
public final class Parallel {
  /**
   * The generated {@code bind} method of a {@link Reduction}.
   *
   * @param <T> the type of the array, such as {@code float[]}
   */
  @FunctionalInterface
  public interface Operator<T> {
    /** Binds the shader for one step. */
    Binder bind(Gpu gpu, GpuBuffer<T> values, GpuBuffer<T> results);
  }

  private Parallel() {}

  /** Stores the sum in {@code result[0]}. It does not wait. */
  public static <T> void sum(Gpu gpu, GpuBuffer<T> data, GpuBuffer<T> result) {
    total(gpu, Operation.SUM, data, result);
  }

  /** Returns the sum, which wraps as Java's addition does. */
  public static int sum(Gpu gpu, GpuBuffer<int[]> data, Void... none) {
    return (int) bits(gpu, Operation.SUM, data);
  }

  /** Returns the sum, which wraps as Java's addition does. */
  public static int sum(Gpu gpu, int[] data) {
    return reading(gpu, data, buffer -> sum(gpu, buffer));
  }

  /** Returns the sum, which wraps as Java's addition does. */
  public static long sum(Gpu gpu, GpuBuffer<long[]> data, Void[]... none) {
    return bits(gpu, Operation.SUM, data);
  }

  /** Returns the sum, which wraps as Java's addition does. */
  public static long sum(Gpu gpu, long[] data) {
    return reading(gpu, data, buffer -> sum(gpu, buffer));
  }

  /** Returns the sum, added as a tree and the same way each time. */
  public static float sum(Gpu gpu, GpuBuffer<float[]> data) {
    return Float.intBitsToFloat((int) bits(gpu, Operation.SUM, data));
  }

  /** Returns the sum, added as a tree and the same way each time. */
  public static float sum(Gpu gpu, float[] data) {
    return reading(gpu, data, buffer -> sum(gpu, buffer));
  }

  /** Returns the sum, added as a tree and the same way each time. */
  public static double sum(Gpu gpu, GpuBuffer<double[]> data, Void[][]... none) {
    return Double.longBitsToDouble(bits(gpu, Operation.SUM, data));
  }

  /** Returns the sum, added as a tree and the same way each time. */
  public static double sum(Gpu gpu, double[] data) {
    return reading(gpu, data, buffer -> sum(gpu, buffer));
  }

  /**
   * Stores the least element in {@code result[0]}, as {@link Math#min} finds it; there must be one.
   * It does not wait.
   */
  public static <T> void min(Gpu gpu, GpuBuffer<T> data, GpuBuffer<T> result) {
    total(gpu, Operation.MIN, data, result);
  }

  /** Returns the least element, as {@link Math#min} finds it; there must be one. */
  public static int min(Gpu gpu, GpuBuffer<int[]> data, Void... none) {
    return (int) bits(gpu, Operation.MIN, data);
  }

  /** Returns the least element, as {@link Math#min} finds it; there must be one. */
  public static int min(Gpu gpu, int[] data) {
    return reading(gpu, data, buffer -> min(gpu, buffer));
  }

  /** Returns the least element, as {@link Math#min} finds it; there must be one. */
  public static long min(Gpu gpu, GpuBuffer<long[]> data, Void[]... none) {
    return bits(gpu, Operation.MIN, data);
  }

  /** Returns the least element, as {@link Math#min} finds it; there must be one. */
  public static long min(Gpu gpu, long[] data) {
    return reading(gpu, data, buffer -> min(gpu, buffer));
  }

  /** Returns the least element, as {@link Math#min} finds it; there must be one. */
  public static float min(Gpu gpu, GpuBuffer<float[]> data) {
    return Float.intBitsToFloat((int) bits(gpu, Operation.MIN, data));
  }

  /** Returns the least element, as {@link Math#min} finds it; there must be one. */
  public static float min(Gpu gpu, float[] data) {
    return reading(gpu, data, buffer -> min(gpu, buffer));
  }

  /** Returns the least element, as {@link Math#min} finds it; there must be one. */
  public static double min(Gpu gpu, GpuBuffer<double[]> data, Void[][]... none) {
    return Double.longBitsToDouble(bits(gpu, Operation.MIN, data));
  }

  /** Returns the least element, as {@link Math#min} finds it; there must be one. */
  public static double min(Gpu gpu, double[] data) {
    return reading(gpu, data, buffer -> min(gpu, buffer));
  }

  /**
   * Stores the greatest element in {@code result[0]}, as {@link Math#max} finds it; there must be
   * one. It does not wait.
   */
  public static <T> void max(Gpu gpu, GpuBuffer<T> data, GpuBuffer<T> result) {
    total(gpu, Operation.MAX, data, result);
  }

  /** Returns the greatest element, as {@link Math#max} finds it; there must be one. */
  public static int max(Gpu gpu, GpuBuffer<int[]> data, Void... none) {
    return (int) bits(gpu, Operation.MAX, data);
  }

  /** Returns the greatest element, as {@link Math#max} finds it; there must be one. */
  public static int max(Gpu gpu, int[] data) {
    return reading(gpu, data, buffer -> max(gpu, buffer));
  }

  /** Returns the greatest element, as {@link Math#max} finds it; there must be one. */
  public static long max(Gpu gpu, GpuBuffer<long[]> data, Void[]... none) {
    return bits(gpu, Operation.MAX, data);
  }

  /** Returns the greatest element, as {@link Math#max} finds it; there must be one. */
  public static long max(Gpu gpu, long[] data) {
    return reading(gpu, data, buffer -> max(gpu, buffer));
  }

  /** Returns the greatest element, as {@link Math#max} finds it; there must be one. */
  public static float max(Gpu gpu, GpuBuffer<float[]> data) {
    return Float.intBitsToFloat((int) bits(gpu, Operation.MAX, data));
  }

  /** Returns the greatest element, as {@link Math#max} finds it; there must be one. */
  public static float max(Gpu gpu, float[] data) {
    return reading(gpu, data, buffer -> max(gpu, buffer));
  }

  /** Returns the greatest element, as {@link Math#max} finds it; there must be one. */
  public static double max(Gpu gpu, GpuBuffer<double[]> data, Void[][]... none) {
    return Double.longBitsToDouble(bits(gpu, Operation.MAX, data));
  }

  /** Returns the greatest element, as {@link Math#max} finds it; there must be one. */
  public static double max(Gpu gpu, double[] data) {
    return reading(gpu, data, buffer -> max(gpu, buffer));
  }

  /** Stores the result of a {@link Reduction} in {@code result[0]}. It does not wait. */
  public static <T> void reduce(
      Gpu gpu, GpuBuffer<T> data, Operator<T> operator, GpuBuffer<T> result) {
    reducer(gpu, operator)
        .reduce(Elements.of(gpu, data, "data"), Elements.slot(gpu, result, "result"));
  }

  /** Combines all elements in order with an {@link IntReduction}; none give its identity. */
  public static int reduce(Gpu gpu, GpuBuffer<int[]> data, Operator<int[]> operator, Void... none) {
    return reduced(gpu, data, operator)[0];
  }

  /** Combines all elements in order with an {@link IntReduction}; none give its identity. */
  public static int reduce(Gpu gpu, int[] data, Operator<int[]> operator) {
    return reading(gpu, data, buffer -> reduce(gpu, buffer, operator));
  }

  /** Combines all elements in order with a {@link LongReduction}; none give its identity. */
  public static long reduce(
      Gpu gpu, GpuBuffer<long[]> data, Operator<long[]> operator, Void[]... none) {
    return reduced(gpu, data, operator)[0];
  }

  /** Combines all elements in order with a {@link LongReduction}; none give its identity. */
  public static long reduce(Gpu gpu, long[] data, Operator<long[]> operator) {
    return reading(gpu, data, buffer -> reduce(gpu, buffer, operator));
  }

  /** Combines all elements in order with a {@link FloatReduction}; none give its identity. */
  public static float reduce(Gpu gpu, GpuBuffer<float[]> data, Operator<float[]> operator) {
    return reduced(gpu, data, operator)[0];
  }

  /** Combines all elements in order with a {@link FloatReduction}; none give its identity. */
  public static float reduce(Gpu gpu, float[] data, Operator<float[]> operator) {
    return reading(gpu, data, buffer -> reduce(gpu, buffer, operator));
  }

  /** Combines all elements in order with a {@link DoubleReduction}; none give its identity. */
  public static double reduce(
      Gpu gpu, GpuBuffer<double[]> data, Operator<double[]> operator, Void[][]... none) {
    return reduced(gpu, data, operator)[0];
  }

  /** Combines all elements in order with a {@link DoubleReduction}; none give its identity. */
  public static double reduce(Gpu gpu, double[] data, Operator<double[]> operator) {
    return reading(gpu, data, buffer -> reduce(gpu, buffer, operator));
  }

  /**
   * Stores in {@code index[0]} the first index of the element that {@code min} gives. It does not
   * wait.
   */
  public static void argMin(Gpu gpu, GpuBuffer<?> data, GpuBuffer<int[]> index) {
    Selection.indexOf(
        Operation.MIN, Elements.of(gpu, data, "data"), Elements.slot(gpu, index, "index"));
  }

  /** Returns the first index of the element that {@code min} gives. */
  public static int argMin(Gpu gpu, GpuBuffer<?> data) {
    return Selection.indexOf(Operation.MIN, Elements.of(gpu, data, "data"));
  }

  /** Returns the first index of the element that {@code min} gives. */
  public static int argMin(Gpu gpu, int[] data) {
    return reading(gpu, data, buffer -> argMin(gpu, buffer));
  }

  /** Returns the first index of the element that {@code min} gives. */
  public static int argMin(Gpu gpu, long[] data) {
    return reading(gpu, data, buffer -> argMin(gpu, buffer));
  }

  /** Returns the first index of the element that {@code min} gives. */
  public static int argMin(Gpu gpu, float[] data) {
    return reading(gpu, data, buffer -> argMin(gpu, buffer));
  }

  /** Returns the first index of the element that {@code min} gives. */
  public static int argMin(Gpu gpu, double[] data) {
    return reading(gpu, data, buffer -> argMin(gpu, buffer));
  }

  /**
   * Stores in {@code index[0]} the first index of the element that {@code max} gives. It does not
   * wait.
   */
  public static void argMax(Gpu gpu, GpuBuffer<?> data, GpuBuffer<int[]> index) {
    Selection.indexOf(
        Operation.MAX, Elements.of(gpu, data, "data"), Elements.slot(gpu, index, "index"));
  }

  /** Returns the first index of the element that {@code max} gives. */
  public static int argMax(Gpu gpu, GpuBuffer<?> data) {
    return Selection.indexOf(Operation.MAX, Elements.of(gpu, data, "data"));
  }

  /** Returns the first index of the element that {@code max} gives. */
  public static int argMax(Gpu gpu, int[] data) {
    return reading(gpu, data, buffer -> argMax(gpu, buffer));
  }

  /** Returns the first index of the element that {@code max} gives. */
  public static int argMax(Gpu gpu, long[] data) {
    return reading(gpu, data, buffer -> argMax(gpu, buffer));
  }

  /** Returns the first index of the element that {@code max} gives. */
  public static int argMax(Gpu gpu, float[] data) {
    return reading(gpu, data, buffer -> argMax(gpu, buffer));
  }

  /** Returns the first index of the element that {@code max} gives. */
  public static int argMax(Gpu gpu, double[] data) {
    return reading(gpu, data, buffer -> argMax(gpu, buffer));
  }

  /** Replaces each element by the sum of itself and all before it. */
  public static void prefixSum(Gpu gpu, GpuBuffer<?> data) {
    Scan.inclusive(Elements.of(gpu, data, "data"));
  }

  /** Replaces each element by the sum of itself and all before it. */
  public static void prefixSum(Gpu gpu, int[] data) {
    updating(gpu, data, buffer -> prefixSum(gpu, buffer));
  }

  /** Replaces each element by the sum of itself and all before it. */
  public static void prefixSum(Gpu gpu, long[] data) {
    updating(gpu, data, buffer -> prefixSum(gpu, buffer));
  }

  /** Replaces each element by the sum of itself and all before it. */
  public static void prefixSum(Gpu gpu, float[] data) {
    updating(gpu, data, buffer -> prefixSum(gpu, buffer));
  }

  /** Replaces each element by the sum of itself and all before it. */
  public static void prefixSum(Gpu gpu, double[] data) {
    updating(gpu, data, buffer -> prefixSum(gpu, buffer));
  }

  /** Replaces each element by the sum of all before it, so the first becomes zero. */
  public static void exclusivePrefixSum(Gpu gpu, GpuBuffer<?> data) {
    Scan.exclusive(Elements.of(gpu, data, "data"));
  }

  /** Replaces each element by the sum of all before it, so the first becomes zero. */
  public static void exclusivePrefixSum(Gpu gpu, int[] data) {
    updating(gpu, data, buffer -> exclusivePrefixSum(gpu, buffer));
  }

  /** Replaces each element by the sum of all before it, so the first becomes zero. */
  public static void exclusivePrefixSum(Gpu gpu, long[] data) {
    updating(gpu, data, buffer -> exclusivePrefixSum(gpu, buffer));
  }

  /** Replaces each element by the sum of all before it, so the first becomes zero. */
  public static void exclusivePrefixSum(Gpu gpu, float[] data) {
    updating(gpu, data, buffer -> exclusivePrefixSum(gpu, buffer));
  }

  /** Replaces each element by the sum of all before it, so the first becomes zero. */
  public static void exclusivePrefixSum(Gpu gpu, double[] data) {
    updating(gpu, data, buffer -> exclusivePrefixSum(gpu, buffer));
  }

  /** Sorts in place, into the order of {@code Arrays.sort}. */
  public static void sort(Gpu gpu, GpuBuffer<?> keys) {
    RadixSort.sort(Elements.of(gpu, keys, "keys"), null);
  }

  /** Sorts in place, into the order of {@code Arrays.sort}. */
  public static void sort(Gpu gpu, int[] keys) {
    updating(gpu, keys, buffer -> sort(gpu, buffer));
  }

  /** Sorts in place, into the order of {@code Arrays.sort}. */
  public static void sort(Gpu gpu, long[] keys) {
    updating(gpu, keys, buffer -> sort(gpu, buffer));
  }

  /** Sorts in place, into the order of {@code Arrays.sort}. */
  public static void sort(Gpu gpu, float[] keys) {
    updating(gpu, keys, buffer -> sort(gpu, buffer));
  }

  /** Sorts in place, into the order of {@code Arrays.sort}. */
  public static void sort(Gpu gpu, double[] keys) {
    updating(gpu, keys, buffer -> sort(gpu, buffer));
  }

  /** Sorts in place, and moves each value with its key. Equal keys keep their order. */
  public static void sort(Gpu gpu, GpuBuffer<?> keys, GpuBuffer<?> values) {
    Elements sorted = Elements.of(gpu, keys, "keys");
    Elements moved = Elements.of(gpu, values, "values");
    moved.checkLength("values", sorted, "keys");
    RadixSort.sort(sorted, values.equals(keys) ? null : moved);
  }

  /** Sorts in place, and moves an array of values along. Equal keys keep their order. */
  public static <V> void sort(Gpu gpu, int[] keys, V values) {
    sortArrays(gpu, keys, values);
  }

  /** Sorts in place, and moves an array of values along. Equal keys keep their order. */
  public static <V> void sort(Gpu gpu, long[] keys, V values) {
    sortArrays(gpu, keys, values);
  }

  /** Sorts in place, and moves an array of values along. Equal keys keep their order. */
  public static <V> void sort(Gpu gpu, float[] keys, V values) {
    sortArrays(gpu, keys, values);
  }

  /** Sorts in place, and moves an array of values along. Equal keys keep their order. */
  public static <V> void sort(Gpu gpu, double[] keys, V values) {
    sortArrays(gpu, keys, values);
  }

  /**
   * Copies the elements for which {@code keep} is true to the start of {@code into}, in their
   * order, and stores their number in {@code count[0]}. It does not wait, so if they do not fit,
   * the next read throws an {@link IllegalArgumentException}.
   */
  public static <T> void filter(
      Gpu gpu,
      GpuBuffer<T> data,
      GpuBuffer<boolean[]> keep,
      GpuBuffer<T> into,
      GpuBuffer<int[]> count) {
    filter(
        gpu,
        data,
        keep,
        new Outputs.Given(
            List.of(Elements.of(gpu, into, "into")), Elements.slot(gpu, count, "count")));
  }

  /** Returns a new buffer of the elements for which {@code keep} is true, in their order. */
  public static <T> GpuBuffer<T> filter(Gpu gpu, GpuBuffer<T> data, GpuBuffer<boolean[]> keep) {
    Outputs.Created outputs = new Outputs.Created();
    filter(gpu, data, keep, outputs);
    return outputs.get(0);
  }

  /** Returns a new array of the elements for which {@code keep} is true, in their order. */
  public static <T> T filter(Gpu gpu, T data, boolean[] keep) {
    try (GpuBuffer<T> all = upload(gpu, data, "data");
        GpuBuffer<boolean[]> flags = gpu.buffer(requireNonNull(keep, "keep"));
        GpuBuffer<T> kept = filter(gpu, all, flags)) {
      return kept.read();
    }
  }

  /**
   * Stores each distinct key, from the least up, at the start of {@code intoKeys}, its values
   * combined in {@code intoValues}, and their number in {@code count[0]}. It does not wait, so if
   * they do not fit, the next read throws an {@link IllegalArgumentException}.
   */
  public static <K, V> void reduceByKey(
      Gpu gpu,
      GpuBuffer<K> keys,
      GpuBuffer<V> values,
      Aggregate aggregate,
      GpuBuffer<K> intoKeys,
      GpuBuffer<V> intoValues,
      GpuBuffer<int[]> count) {
    Elements distinct = Elements.of(gpu, intoKeys, "intoKeys");
    Elements totals = Elements.of(gpu, intoValues, "intoValues");
    totals.checkLength("in intoValues", distinct, "elements in intoKeys");
    reduceByKey(
        gpu,
        keys,
        values,
        aggregate,
        new Outputs.Given(List.of(distinct, totals), Elements.slot(gpu, count, "count")));
  }

  /** Returns new buffers of the distinct keys, and of each one's values combined. */
  public static <K, V> Groups<GpuBuffer<K>, GpuBuffer<V>> reduceByKey(
      Gpu gpu, GpuBuffer<K> keys, GpuBuffer<V> values, Aggregate aggregate) {
    Outputs.Created outputs = new Outputs.Created();
    reduceByKey(gpu, keys, values, aggregate, outputs);
    return new Groups<>(outputs.get(0), outputs.get(1));
  }

  /** Returns new arrays of the distinct keys, and of each one's values combined. */
  public static <K, V> Groups<K, V> reduceByKey(Gpu gpu, K keys, V values, Aggregate aggregate) {
    try (GpuBuffer<K> allKeys = upload(gpu, keys, "keys");
        GpuBuffer<V> allValues = upload(gpu, values, "values")) {
      var groups = reduceByKey(gpu, allKeys, allValues, aggregate);
      try (GpuBuffer<K> distinct = groups.keys();
          GpuBuffer<V> totals = groups.values()) {
        return new Groups<>(distinct.read(), totals.read());
      }
    }
  }

  /**
   * Fills {@code values} with the greatest elements, from the greatest down, and {@code indices}
   * with where they are. Of equal elements, the first comes first. It does not wait.
   */
  public static <T> void topK(
      Gpu gpu, GpuBuffer<T> data, GpuBuffer<T> values, GpuBuffer<int[]> indices) {
    Elements greatest = Elements.of(gpu, values, "values");
    Elements places = Elements.of(gpu, indices, "indices");
    places.checkLength("indices", greatest, "values");
    RadixSelect.topK(Elements.of(gpu, data, "data"), greatest, places);
  }

  /** Returns the {@code k} greatest elements, or all if there are fewer, and where they are. */
  public static <T> TopK<T> topK(Gpu gpu, GpuBuffer<T> data, int k) {
    if (k < 0) {
      throw new IllegalArgumentException("k must not be negative, but it is " + k);
    }
    int count = Math.min(k, Elements.of(gpu, data, "data").length());
    try (GpuBuffer<T> values = gpu.buffer(data.type(), count);
        GpuBuffer<int[]> indices = gpu.buffer(int[].class, count)) {
      topK(gpu, data, values, indices);
      return new TopK<>(values.read(), indices.read());
    }
  }

  /** Returns the {@code k} greatest elements of an array, or all if there are fewer. */
  public static <T> TopK<T> topK(Gpu gpu, T data, int k) {
    return reading(gpu, data, buffer -> topK(gpu, buffer, k));
  }

  /** Frees the working buffers, at most 1.25 GiB, that a device keeps for later calls. */
  public static void releaseScratch(Gpu gpu) {
    Scratch.release(gpu);
  }

  private static long bits(Gpu gpu, Operation operation, GpuBuffer<?> data) {
    return Reducer.bits(operation, Elements.of(gpu, data, "data"));
  }

  private static <T> void total(
      Gpu gpu, Operation operation, GpuBuffer<T> data, GpuBuffer<T> result) {
    Elements elements = Elements.of(gpu, data, "data");
    Reducer.of(operation, elements).reduce(elements, Elements.slot(gpu, result, "result"));
  }

  private static <T> Reducer reducer(Gpu gpu, Operator<T> operator) {
    return new Reducer(
        "reduce", (values, results) -> operator.bind(gpu, values.buffer(), results.buffer()));
  }

  private static <T> T reduced(Gpu gpu, GpuBuffer<T> data, Operator<T> operator) {
    return reducer(gpu, operator).read(Elements.of(gpu, data, "data"), data.type());
  }

  private static <K, V> void sortArrays(Gpu gpu, K keys, V values) {
    try (GpuBuffer<K> sorted = upload(gpu, keys, "keys");
        GpuBuffer<V> moved = upload(gpu, values, "values")) {
      sort(gpu, sorted, moved);
      sorted.readInto(keys);
      moved.readInto(values);
    }
  }

  private static void filter(
      Gpu gpu, GpuBuffer<?> data, GpuBuffer<boolean[]> keep, Outputs outputs) {
    Elements elements = Elements.of(gpu, data, "data");
    Elements flags = Elements.of(gpu, requireNonNull(keep, "keep").asInts(), "keep");
    flags.checkLength("in keep", elements, "elements in data");
    Selection.filter(elements, flags, outputs);
  }

  private static void reduceByKey(
      Gpu gpu, GpuBuffer<?> keys, GpuBuffer<?> values, Aggregate aggregate, Outputs outputs) {
    Elements allKeys = Elements.of(gpu, keys, "keys");
    Elements allValues = Elements.of(gpu, values, "values");
    allValues.checkLength("values", allKeys, "keys");
    GroupTotals.reduceByKey(
        allKeys, allValues, requireNonNull(aggregate, "aggregate").operation, outputs);
  }

  private static <T> GpuBuffer<T> upload(Gpu gpu, T array, String name) {
    var _ = ElementType.of(requireNonNull(array, name).getClass(), name);
    return gpu.buffer(array);
  }

  private static <T, R> R reading(Gpu gpu, T array, Function<GpuBuffer<T>, R> operation) {
    try (GpuBuffer<T> buffer = upload(gpu, array, "data")) {
      return operation.apply(buffer);
    }
  }

  private static <T> void updating(Gpu gpu, T array, Consumer<GpuBuffer<T>> operation) {
    try (GpuBuffer<T> buffer = upload(gpu, array, "data")) {
      operation.accept(buffer);
      buffer.readInto(array);
    }
  }
}
