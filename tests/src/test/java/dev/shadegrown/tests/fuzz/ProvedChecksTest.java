package dev.shadegrown.tests.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.Cpu;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/**
 * The runtime leaves out the checks that a dispatch cannot fail. Random kernels run on an array
 * that just fits, and on one that lacks its first or its last element.
 */
final class ProvedChecksTest {
  private static final int BATCH = 25;
  private static final int ROOM = 2000;
  private static final String THROWS = "throws";

  /** Enough that a software device gives each invocation several items. */
  private static final int TALL = Integer.getInteger("shadegrown.fuzz.rows", 4101);

  /** A kernel with its numbers. Each run has another constant, and so a pipeline of its own. */
  private static final class Trial {
    private final Compiled compiled;
    private final String name;
    private final int[] numbers;
    private final int[] picks;
    private int salt;

    Trial(Compiled compiled, long seed) {
      this.compiled = compiled;
      name = "fuzz.K" + seed;
      Random random = new Random(seed * 7919);
      numbers = random.ints(6, 1, 9).toArray();
      numbers[4] = tall(seed) ? TALL : numbers[4];
      picks = random.ints(8, -2, 9).toArray();
    }

    String outcome(@Nullable Gpu gpu, int base, int length) {
      return outcome(gpu, base, length, numbers[4]);
    }

    private String outcome(@Nullable Gpu gpu, int base, int length, int rows) {
      int[] a = IntStream.range(0, length).map(i -> i - base).toArray();
      int[] out = new int[8 * rows];
      Object shader =
          compiled.create(
              name,
              salt++,
              numbers[5] > 4,
              numbers[0],
              numbers[1],
              numbers[2] - 3,
              base,
              picks,
              a,
              out);
      try {
        if (gpu == null) {
          Cpu.run(shader, numbers[3], rows);
        } else {
          gpu.run(shader, numbers[3], rows);
        }
      } catch (GpuException e) {
        throw new AssertionError(name, e);
      } catch (IndexOutOfBoundsException | ArithmeticException | IllegalStateException e) {
        return THROWS;
      }
      return "sums with the hash " + Arrays.hashCode(out);
    }

    boolean fits(int base, int length) {
      // A tall kernel repeats itself every four rows.
      return !outcome(null, base, length, Math.min(numbers[4], 8)).equals(THROWS);
    }
  }

  @Test
  void aDispatchThrowsExactlyWhenTheJvmDoes() {
    long first = Long.getLong("shadegrown.fuzz.seed", 1);
    int count = Integer.getInteger("shadegrown.fuzz.indices", 50);
    int tight = 0;
    for (long from = first; from < first + count; from += BATCH) {
      Map<Long, String> sources = new LinkedHashMap<>();
      for (long seed = from; seed < from + BATCH; seed++) {
        sources.put(seed, new RandomIndices(seed).source("K" + seed, tall(seed)));
      }
      Compiled compiled = Javac.compile(sources.values().toArray(String[]::new)).succeeded();
      try (Gpu gpu = Gpu.open()) {
        for (Map.Entry<Long, String> source : sources.entrySet()) {
          Trial trial = new Trial(compiled, source.getKey());
          tight += compare(gpu, trial, source.getValue()) ? 1 : 0;
        }
      }
    }
    assertThat(tight).isGreaterThan(count / 4);
  }

  private static boolean tall(long seed) {
    return seed % 3 == 0;
  }

  /** Returns whether the kernel had bounds to try. */
  private static boolean compare(Gpu gpu, Trial trial, String source) {
    List<int[]> shapes = new ArrayList<>(List.of(new int[] {ROOM / 2, ROOM}));
    if (trial.fits(ROOM / 2, ROOM) && !trial.fits(0, 0)) {
      int base = least(-ROOM / 2, ROOM / 2, at -> trial.fits(at, ROOM));
      int length = least(0, ROOM, size -> trial.fits(base, size));
      shapes.addAll(
          List.of(
              new int[] {base, length}, new int[] {base, length - 1}, new int[] {base - 1, ROOM}));
    }
    for (int[] shape : shapes) {
      assertWithMessage(
              "%s with %s on %s", source, Arrays.toString(trial.numbers), Arrays.toString(shape))
          .that(trial.outcome(gpu, shape[0], shape[1]))
          .isEqualTo(trial.outcome(null, shape[0], shape[1]));
    }
    return shapes.size() > 1;
  }

  private static int least(int from, int to, IntPredicate holds) {
    int middle = Math.floorDiv(from + to, 2);
    return from == to
        ? to
        : holds.test(middle) ? least(from, middle, holds) : least(middle + 1, to, holds);
  }
}
