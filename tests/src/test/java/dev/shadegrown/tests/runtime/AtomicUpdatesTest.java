package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.atomicAddFloat;
import static dev.shadegrown.Builtins.atomicMax;
import static dev.shadegrown.Builtins.atomicSub;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Atomic updates whose results are dropped go through partial results, with the same answer. */
final class AtomicUpdatesTest {
  private static final int ITEMS = 20_000;

  @AutoClose private static final Gpu GPU = Gpu.open();

  @Shader
  record Dropped(
      int[] keys,
      AtomicInteger total,
      AtomicIntegerArray counts,
      AtomicIntegerArray greatest,
      AtomicIntegerArray sums) {
    @ComputeEntry
    void run(@Index int i) {
      total.addAndGet(3);
      total.decrementAndGet();
      counts.incrementAndGet(keys[i]);
      atomicSub(counts, 0, i);
      atomicMax(greatest, keys[i], i * 7919 % 1000);
      atomicAddFloat(sums, keys[i], i % 5);
    }

    static Dropped of(int[] keys, int slots) {
      return new Dropped(
          keys,
          new AtomicInteger(5),
          new AtomicIntegerArray(slots),
          new AtomicIntegerArray(slots),
          new AtomicIntegerArray(slots));
    }

    String results() {
      return total + " " + counts + greatest + sums;
    }
  }

  @Shader
  record Used(AtomicInteger next, AtomicIntegerArray sum, int[] places, float[] before) {
    @ComputeEntry
    void run(@Index int i) {
      next.incrementAndGet();
      places[i] = next.getAndIncrement();
      atomicAddFloat(sum, 0, 1);
      before[i] = atomicAddFloat(sum, 0, 1);
    }
  }

  @Test
  void fewSlotsAndManyGiveTheAnswerOfTheJvm() {
    for (int slots : new int[] {1, 7, 5000}) {
      int[] keys = new Random(slots).ints(ITEMS, 0, slots).toArray();
      Dropped expected = Dropped.of(keys, slots);
      Dropped actual = Dropped.of(keys, slots);
      Cpu.run(expected, ITEMS);
      GPU.run(actual, ITEMS);
      assertThat(actual.results()).isEqualTo(expected.results());
    }
  }

  @Test
  void anIndexOutOfBoundsStillThrows() {
    int[] keys = new int[ITEMS];
    keys[777] = 7;
    Dropped shortSums =
        new Dropped(
            keys,
            new AtomicInteger(),
            new AtomicIntegerArray(8),
            new AtomicIntegerArray(8),
            new AtomicIntegerArray(7));
    assertThat(assertThrows(IndexOutOfBoundsException.class, () -> GPU.run(shortSums, ITEMS)))
        .hasMessageThat()
        .contains("Index 7 out of bounds for length 7");
  }

  @Test
  void aCellWhoseValueIsUsedSeesEveryUpdateAtOnce() {
    Used used =
        new Used(new AtomicInteger(), new AtomicIntegerArray(1), new int[99], new float[99]);
    GPU.run(used, 99);
    assertThat(IntStream.of(used.places()).min().orElseThrow()).isAtLeast(1);
    assertThat(IntStream.range(0, 99).allMatch(i -> used.before()[i] >= 1)).isTrue();
    assertThat(Float.intBitsToFloat(used.sum().get(0))).isEqualTo(198f);
  }
}
