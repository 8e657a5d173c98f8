package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** {@code gpu.run} on arrays so large that an elementwise entry runs in slices. */
final class SlicedRunTest extends OnGpu {
  private static final int ITEMS = 2_600_003;

  @Shader
  record Each(int k, int[] table, int[] in, long[] wide, int[] out) {
    @ComputeEntry
    void overwrite(@Index int i) {
      out[i] = in[i] * k + table[in[i] & 3] + (int) (wide[i] >> 20);
    }

    @ComputeEntry
    void update(@Index int i) {
      out[i] += in[i];
    }

    @ComputeEntry
    void some(@Index int i) {
      if (in[i] % 3 == 0) {
        out[i] = k;
      }
    }

    @ComputeEntry
    void leave(@Index int i) {
      if (in[i] < 0) {
        return;
      }
      out[i] = k;
    }

    @ComputeEntry
    void count(@Index int i) {
      out[i] = i;
    }

    @ComputeEntry
    void measure(@Index int i) {
      out[i] = in[i] + in.length;
    }

    @ComputeEntry
    void peek(@Index int i) {
      out[i] = in[i] + first();
    }

    int first() {
      return in[0];
    }

    @ComputeEntry
    void divide(@Index int i) {
      out[i] = k / in[i];
    }
  }

  private static Each each() {
    Random random = new Random(1);
    return new Each(
        7,
        new int[] {1, 20, 300, 4000},
        random.ints(ITEMS + 5).toArray(),
        random.longs(ITEMS).toArray(),
        random.ints(ITEMS + 9).toArray());
  }

  @Test
  void everyEntryGivesTheJvmsResult() {
    Each expected = each();
    Each actual = each();
    for (String entry :
        List.of("some", "update", "leave", "overwrite", "count", "measure", "peek")) {
      Cpu.run(expected, entry, ITEMS);
      gpu.run(actual, entry, ITEMS);
      assertWithMessage(entry).that(Arrays.mismatch(actual.out(), expected.out())).isEqualTo(-1);
    }
  }

  @Test
  void slicesLetAnArrayBeLargerThanABinding() {
    GpuOptions narrow = GpuOptions.DEFAULT.limit("maxStorageBufferBindingSize", 8 << 20);
    float[] x = new float[5 << 20];
    float[] y = new float[x.length];
    Arrays.fill(x, 1);
    try (Gpu small = Gpu.open(narrow)) {
      small.run(new Saxpy(2, x, y), y.length);
      small.run(new Saxpy(3, x, y), y.length);
    }
    assertThat(IntStream.range(0, y.length).allMatch(i -> y[i] == 5)).isTrue();
    try (Gpu small = Gpu.open(narrow.without(Feature.MAPPABLE_BUFFERS))) {
      small.run(new Saxpy(2, x, y), y.length);
      invalid(() -> small.run(each(), "count", ITEMS), "maxStorageBufferBindingSize");
    }
    assertThat(IntStream.range(0, y.length).allMatch(i -> y[i] == 7)).isTrue();
  }

  @Test
  void aRunThatThrowsChangesNothing() {
    Each shader = each();
    int[] before = shader.out().clone();
    shader.in()[ITEMS - 1] = 0;
    refused(
        ArithmeticException.class,
        () -> gpu.run(shader, "divide", ITEMS),
        "invocation " + (ITEMS - 1));
    refused(
        ArrayIndexOutOfBoundsException.class,
        () -> gpu.run(shader, "update", ITEMS + 6),
        "length " + (ITEMS + 5));
    SaxpyGpu.bind(gpu, 1, gpu.buffer(new float[1]), gpu.buffer(new float[1])).run(2);
    refused(
        ArrayIndexOutOfBoundsException.class, () -> gpu.run(shader, "update", ITEMS), "Saxpy.java");
    assertThat(Arrays.mismatch(shader.out(), before)).isEqualTo(-1);
  }
}
