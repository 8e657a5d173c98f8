package dev.shadegrown.tests.parallel;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuOptions;
import dev.shadegrown.runtime.parallel.FloatReduction;
import dev.shadegrown.runtime.parallel.IntReduction;
import dev.shadegrown.runtime.parallel.Parallel;
import java.util.Arrays;
import java.util.Comparator;
import java.util.NoSuchElementException;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ParallelTest {
  /** Around one lane's run, one tile, and enough tiles for a second level. */
  private static final int[] LENGTHS = {
    1, 2, 15, 16, 257, 3839, 3840, 3841, Integer.getInteger("shadegrown.length", 70_001)
  };

  private static Gpu gpu;
  private final SplittableRandom random = new SplittableRandom(1);

  @BeforeAll
  static void open() {
    gpu = Gpu.open();
  }

  @AfterAll
  static void close() {
    gpu.close();
  }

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

  @Test
  void reduces() {
    for (int length : LENGTHS) {
      int[] ints = random.ints(length).map(x -> x | 1 << 16).toArray();
      Affine affine = new Affine(ints, ints);
      assertThat(Parallel.sum(gpu, ints)).isEqualTo(IntStream.of(ints).sum());
      assertThat(Parallel.min(gpu, ints)).isEqualTo(IntStream.of(ints).min().orElseThrow());
      assertThat(Parallel.max(gpu, ints)).isEqualTo(IntStream.of(ints).max().orElseThrow());
      assertThat(Parallel.reduce(gpu, ints, ParallelTest_AffineGpu::bind))
          .isEqualTo(IntStream.of(ints).reduce(affine.identity(), affine::combine));

      int[] small = random.ints(length, -1000, 100).toArray();
      float[] floats = floats(small);
      assertThat(Parallel.sum(gpu, floats))
          .isWithin(length * 1e-3f)
          .of((float) IntStream.of(small).asLongStream().sum());
      assertThat(Parallel.min(gpu, floats))
          .isEqualTo((float) IntStream.of(small).min().orElseThrow());
      assertThat(Parallel.max(gpu, floats))
          .isEqualTo((float) IntStream.of(small).max().orElseThrow());
      assertThat(Parallel.reduce(gpu, floats, ParallelTest_LargestGpu::bind))
          .isEqualTo((float) IntStream.of(small).map(Math::abs).max().orElseThrow());
    }
    assertThat(Parallel.min(gpu, new float[] {1, Float.NaN, -1})).isNaN();
    assertThat(Parallel.min(gpu, new float[] {0f, -0f})).isEqualTo(-0f);
  }

  @Test
  void scans() {
    for (int length : LENGTHS) {
      int[] small = random.ints(length, -9, 10).toArray();
      int[] sums = small.clone();
      Arrays.parallelPrefix(sums, Integer::sum);
      float[] floats = floats(small);
      Parallel.prefixSum(gpu, floats);
      assertThat(Arrays.mismatch(floats, floats(sums))).isEqualTo(-1);
      try (GpuBuffer<int[]> buffer = gpu.buffer(small)) {
        Parallel.exclusivePrefixSum(gpu, buffer);
        assertThat(
                Arrays.mismatch(
                    buffer.read(),
                    IntStream.range(0, length).map(i -> sums[i] - small[i]).toArray()))
            .isEqualTo(-1);
      }
    }
  }

  @Test
  void sortsWithSubgroups() {
    assertThat(gpu.features()).contains(Feature.SUBGROUPS);
    assertSorts(gpu);
  }

  @Test
  void sortsWithoutSubgroups() {
    try (Gpu plain = Gpu.open(GpuOptions.DEFAULT.without(Feature.SUBGROUPS))) {
      assertSorts(plain);
    }
  }

  private void assertSorts(Gpu device) {
    float[] odd = {
      0f,
      -0f,
      Float.NaN,
      Float.intBitsToFloat(-1),
      Float.NEGATIVE_INFINITY,
      Float.POSITIVE_INFINITY,
      Float.MIN_VALUE
    };
    for (int length : LENGTHS) {
      float[] floats = new float[length];
      for (int i = 0; i < length; i++) {
        floats[i] =
            i % 9 == 0 ? odd[random.nextInt(odd.length)] : Float.intBitsToFloat(random.nextInt());
      }
      float[] expected = floats.clone();
      Arrays.sort(expected);
      Parallel.sort(device, floats);
      assertWithMessage("%s floats", length).that(Arrays.mismatch(floats, expected)).isEqualTo(-1);

      int[] original =
          random.ints(length).map(x -> x % 3 == 0 ? Integer.MAX_VALUE : x & 0x8F0F0F03).toArray();
      int[] keys = original.clone();
      int[] order = IntStream.range(0, length).toArray();
      Parallel.sort(device, keys, order);
      int[] stable =
          IntStream.range(0, length)
              .boxed()
              .sorted(Comparator.comparingInt(i -> original[i]))
              .mapToInt(i -> i)
              .toArray();
      assertWithMessage("%s values", length).that(Arrays.mismatch(order, stable)).isEqualTo(-1);
      assertWithMessage("%s keys", length)
          .that(Arrays.mismatch(keys, IntStream.of(original).sorted().toArray()))
          .isEqualTo(-1);
    }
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
  void emptyAndMismatchedInputs() {
    assertThat(Parallel.sum(gpu, new float[0])).isEqualTo(0f);
    assertThat(Parallel.reduce(gpu, new int[0], ParallelTest_AffineGpu::bind)).isEqualTo(1 << 16);
    Parallel.prefixSum(gpu, new int[0]);
    Parallel.sort(gpu, new int[0], new float[0]);
    assertThrows(NoSuchElementException.class, () -> Parallel.max(gpu, new int[0]));
    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> Parallel.sort(gpu, new int[3], new int[2])))
        .hasMessageThat()
        .contains("3 keys and 2 values");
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
