package dev.shadegrown.tests.parallel;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuOptions;
import dev.shadegrown.runtime.parallel.Aggregate;
import dev.shadegrown.runtime.parallel.DoubleReduction;
import dev.shadegrown.runtime.parallel.FloatReduction;
import dev.shadegrown.runtime.parallel.IntReduction;
import dev.shadegrown.runtime.parallel.LongReduction;
import dev.shadegrown.runtime.parallel.Parallel;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** The calls as users write them. {@link AlgorithmsTest} covers the sizes, types and devices. */
class ParallelTest {
  @AutoClose private static final Gpu gpu = Gpu.open();
  private final SplittableRandom random = new SplittableRandom(1);

  /** Composes the maps {@code x -> a * x + b} on 16 bits, which does not commute. */
  @Shader
  record Affine(int[] values, int[] results) implements IntReduction {
    @Override
    public int identity() {
      return 1 << 16;
    }

    @Override
    public int combine(int f, int g) {
      return (((f >>> 16) * (g >>> 16)) << 16) | (((g >>> 16) * f + g) & 0xFFFF);
    }
  }

  @Shader
  record Largest(float[] values, float[] results) implements FloatReduction {
    @Override
    public float identity() {
      return 0;
    }

    @Override
    public float combine(float a, float b) {
      return Math.max(Math.abs(a), Math.abs(b));
    }
  }

  /** Keeps the last value that is not 0, which does not commute. */
  @Shader
  record Last(long[] values, long[] results) implements LongReduction {
    @Override
    public long identity() {
      return 0;
    }

    @Override
    public long combine(long a, long b) {
      return b == 0 ? a : b;
    }
  }

  @Shader
  record Product(double[] values, double[] results) implements DoubleReduction {
    @Override
    public double identity() {
      return 1;
    }

    @Override
    public double combine(double a, double b) {
      return a * b;
    }
  }

  @Shader
  record Divide(double[] xs, double[] by) {
    @ComputeEntry
    void run(@Index int i) {
      xs[i] /= by[0];
    }
  }

  @Test
  void reducesInOrderWithTheUsersOperator() {
    try (Gpu small = Gpu.open(GpuOptions.DEFAULT.limit("maxStorageBufferBindingSize", 40_000))) {
      for (Gpu device : List.of(gpu, small)) {
        for (int length : new int[] {1, 16, 1791, 1792, 1793, 3839, 3840, 3841, 30_001}) {
          assertReduces(device, length);
        }
      }
    }
  }

  private void assertReduces(Gpu device, int length) {
    int[] ints = random.ints(length).map(x -> x | 1 << 16).toArray();
    Affine affine = new Affine(ints, ints);
    assertThat(Parallel.reduce(device, ints, ParallelTest_AffineGpu::bind))
        .isEqualTo(IntStream.of(ints).reduce(affine.identity(), affine::combine));

    int[] small = random.ints(length, -1_000_000, 100).toArray();
    assertThat(Parallel.reduce(device, floats(small), ParallelTest_LargestGpu::bind))
        .isEqualTo((float) IntStream.of(small).map(Math::abs).max().orElseThrow());

    long[] longs = random.longs(length).map(x -> x % 500 == 0 ? x : 0).toArray();
    assertThat(Parallel.reduce(device, longs, ParallelTest_LastGpu::bind))
        .isEqualTo(Arrays.stream(longs).reduce(0, new Last(longs, longs)::combine));

    double[] doubles = random.doubles(length, 0.99, 1.01).toArray();
    double product = Arrays.stream(doubles).reduce(1, (a, b) -> a * b);
    try (GpuBuffer<double[]> data = device.buffer(doubles);
        GpuBuffer<double[]> result = device.buffer(new double[] {0, 7})) {
      Parallel.reduce(device, data, ParallelTest_ProductGpu::bind, result);
      assertThat(result.read()).usingTolerance(product * 1e-12).containsExactly(product, 7);
    }
  }

  @Test
  void eachTypeGetsItsOwnResult() {
    assertThat(Parallel.sum(gpu, new int[] {Integer.MAX_VALUE, 1})).isEqualTo(Integer.MIN_VALUE);
    assertThat(Parallel.sum(gpu, new long[] {0xFFFFFFFFL, 1})).isEqualTo(1L << 32);
    assertThat(Parallel.sum(gpu, new float[] {0.5f, 2})).isEqualTo(2.5f);
    assertThat(Parallel.sum(gpu, new double[] {1, 1e-15})).isEqualTo(1 + 1e-15);
    assertThat(Parallel.min(gpu, new float[] {1, Float.NaN, -1})).isNaN();
    assertThat(Parallel.min(gpu, new double[] {0.0, -0.0})).isEqualTo(-0.0);
    assertThat(Parallel.max(gpu, new long[] {-1, 1L << 31})).isEqualTo(1L << 31);
    assertThat(Parallel.argMin(gpu, new double[] {3, 1, 1})).isEqualTo(1);
    assertThat(Parallel.argMax(gpu, new int[] {3, 9, 9})).isEqualTo(1);
  }

  @Test
  void sumsOfDoublesKeepJavasZerosAndInfinities() {
    double[] data = {-0.0, -0.0, 0.0, Double.MIN_VALUE, 1e308, 1e308, Double.NEGATIVE_INFINITY};
    double[] expected = data.clone();
    Arrays.parallelPrefix(expected, Double::sum);
    Parallel.prefixSum(gpu, data);
    assertThat(data).isEqualTo(expected);

    double[] zeros = new double[2 * 1792];
    Arrays.fill(zeros, -0.0);
    assertThat(Parallel.sum(gpu, zeros)).isEqualTo(0.0);
    Parallel.exclusivePrefixSum(gpu, zeros);
    assertThat(Arrays.mismatch(zeros, new double[zeros.length])).isEqualTo(-1);
  }

  @Test
  void aLoopUsesItsResultsOnTheDevice() {
    try (GpuBuffer<double[]> xs = gpu.buffer(new double[] {1, 2, 5});
        GpuBuffer<double[]> scale = gpu.buffer(double[].class, 1)) {
      for (int i = 0; i < 100; i++) {
        Parallel.max(gpu, xs, scale);
        ParallelTest_DivideGpu.bind(gpu, xs, scale).run(3);
        Parallel.sum(gpu, xs, scale);
        ParallelTest_DivideGpu.bind(gpu, xs, scale).run(3);
      }
      assertThat(xs.read()).usingTolerance(1e-13).containsExactly(0.125, 0.25, 0.625).inOrder();
    }
  }

  @Test
  void resultsThatStayOnTheDeviceLeaveTheRestAlone() {
    GpuBuffer<long[]> data = gpu.buffer(new long[] {5, 9, 5, 1});
    GpuBuffer<int[]> count = gpu.buffer(new int[] {-1, -1});
    GpuBuffer<long[]> into = gpu.buffer(new long[] {-1, -1, -1, -1, -1});
    Parallel.filter(gpu, data, gpu.buffer(new boolean[] {false, true, false, true}), into, count);
    assertThat(into.read()).isEqualTo(new long[] {9, 1, -1, -1, -1});
    assertThat(count.read()).isEqualTo(new int[] {2, -1});

    GpuBuffer<float[]> sums = gpu.buffer(new float[] {7, 7, 7, 7, 7});
    GpuBuffer<float[]> values = gpu.buffer(new float[] {1, 2, 3, 8});
    Parallel.reduceByKey(gpu, data, values, Aggregate.SUM, into, sums, count);
    assertThat(into.read()).isEqualTo(new long[] {1, 5, 9, -1, -1});
    assertThat(sums.read()).isEqualTo(new float[] {8, 4, 2, 7, 7});
    assertThat(count.read()).isEqualTo(new int[] {3, -1});

    Parallel.argMax(gpu, data, count);
    assertThat(count.read()).isEqualTo(new int[] {1, -1});
    assertThat(data.read()).isEqualTo(new long[] {5, 9, 5, 1});
  }

  @Test
  void resultsThatDoNotFitFailAtTheNextRead() {
    GpuBuffer<int[]> data = gpu.buffer(new int[] {4, 5, 6});
    GpuBuffer<int[]> into = gpu.buffer(int[].class, 2);
    GpuBuffer<int[]> count = gpu.buffer(int[].class, 1);
    Parallel.filter(gpu, data, gpu.buffer(new boolean[] {true, false, true}), into, count);
    assertThat(into.read()).isEqualTo(new int[] {4, 6});
    Parallel.filter(gpu, data, gpu.buffer(new boolean[] {true, true, true}), into, count);
    assertRefused(into::read, "there are 3 results, but the output has room for only 2");
  }

  @Test
  void badArgumentsAreNamed() {
    GpuBuffer<int[]> three = gpu.buffer(int[].class, 3);
    assertRefused(() -> Parallel.sort(gpu, new int[3], new long[2]), "3 keys and 2 values");
    assertRefused(() -> Parallel.sort(gpu, new int[1], List.of(1)), "values must be an int[], ");
    assertRefused(() -> Parallel.prefixSum(gpu, gpu.buffer(new short[4])), "not short[]");
    assertRefused(
        () -> Parallel.filter(gpu, new int[3], new boolean[2]), "3 elements in data and 2");
    assertRefused(() -> Parallel.sum(gpu, three, gpu.buffer(new int[0])), "result is empty");
    assertRefused(() -> Parallel.topK(gpu, three, -1), "k must not be negative");
    assertRefused(
        () -> Parallel.topK(gpu, three, gpu.buffer(new int[4]), gpu.buffer(new int[4])),
        "the 4 greatest of 3");
    assertThrows(NoSuchElementException.class, () -> Parallel.max(gpu, new int[0]));
    assertThrows(NoSuchElementException.class, () -> Parallel.argMin(gpu, new double[0]));
  }

  private static void assertRefused(Executable call, String message) {
    assertThat(assertThrows(IllegalArgumentException.class, call))
        .hasMessageThat()
        .contains(message);
  }

  @Test
  void leavesTheRestOfASlicedBufferAlone() {
    try (GpuBuffer<int[]> whole = gpu.buffer(IntStream.range(0, 200).map(i -> -i).toArray())) {
      Parallel.sort(gpu, whole.slice(64, 3));
      assertThat(whole.read(63, 5)).isEqualTo(new int[] {-63, -66, -65, -64, -67});
    }
  }

  @Test
  void reusedAndReleasedScratchGiveTheSameResults() {
    for (int length : new int[] {9000, 7000, 3000, 9000}) {
      int[] ones = IntStream.generate(() -> 1).limit(length).toArray();
      Parallel.exclusivePrefixSum(gpu, ones);
      Parallel.sort(gpu, ones);
      assertThat(ones).isEqualTo(IntStream.range(0, length).toArray());
      if (length == 3000) {
        Parallel.releaseScratch(gpu);
      }
    }
  }

  @Test
  void emptyAndSharedInputs() {
    assertThat(Parallel.sum(gpu, new float[0])).isEqualTo(0f);
    assertThat(Parallel.reduce(gpu, new int[0], ParallelTest_AffineGpu::bind)).isEqualTo(1 << 16);
    Parallel.prefixSum(gpu, new int[0]);
    Parallel.sort(gpu, new int[0], new float[0]);
    assertThat(Parallel.filter(gpu, new long[0], new boolean[0])).isEmpty();
    assertThat(Parallel.topK(gpu, new int[0], 5).indices()).isEmpty();
    assertThat(Parallel.reduceByKey(gpu, new int[0], new long[0], Aggregate.MIN).keys()).isEmpty();
    try (GpuBuffer<int[]> both = gpu.buffer(new int[] {3, 1, 2})) {
      Parallel.sort(gpu, both, both);
      assertThat(both.read()).isEqualTo(new int[] {1, 2, 3});
    }
  }

  private static float[] floats(int[] ints) {
    float[] floats = new float[ints.length];
    for (int i = 0; i < ints.length; i++) {
      floats[i] = (float) ints[i];
    }
    return floats;
  }
}
