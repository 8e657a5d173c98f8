package dev.shadegrown.tests.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shadegrown.Cpu;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.tests.fuzz.RandomLoopKernel.Indexing;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Random kernels give the JVM's answer, or throw as it does, under each of their schedules. Sizes
 * lie around the edges of tiles, and one array just fits or is an element short.
 */
@Isolated
final class RandomSchedulesTest {
  private static final List<String> SCHEDULES =
      List.of("LARGE_TILES", "SMALL_TILES", "BLOCKS", "SPLIT_ROWS", "SPLIT_LOOPS");
  private static final int[] EDGES = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512};
  private static final int BATCH = 10;
  private static final int SHAPES = 3;
  private static final int MAX_WORK = 300_000;
  private static final String THROWS = "throws";

  /**
   * A kernel with its numbers.
   *
   * @param tight whether a, b or out has a length of its own
   * @param rows of one length or of several
   */
  private record Trial(
      Compiled compiled, String name, int w, int h, int d, int[] counts, int tight, int[][] rows) {
    int room() {
      return 2 * (w + 1) * (h + 1) * (d + 1);
    }

    String outcome(@Nullable Gpu gpu, int length) {
      Random random = new Random(room());
      int[][] arrays = new int[3][];
      for (int i = 0; i < arrays.length; i++) {
        arrays[i] =
            Arrays.copyOf(random.ints(room(), -8, 9).toArray(), i == tight ? length : room());
      }
      float[] floats = new float[room()];
      byte[] bytes = new byte[room()];
      random.nextBytes(bytes);
      IntStream.range(0, room()).forEach(i -> floats[i] = bytes[i] >> 4);
      long[] longs = random.longs(room()).toArray();
      int[] starts = IntStream.rangeClosed(0, w).map(i -> i * d + i * i % 3).toArray();
      int[][] grid = new int[2 * h][w];
      Object shader =
          compiled.create(
              name, w, h, d, arrays[0], arrays[1], floats, bytes, longs, rows, starts, grid,
              arrays[2]);
      try {
        if (gpu == null) {
          Cpu.run(shader, counts[0], counts[1], counts[2]);
        } else {
          gpu.run(shader, counts[0], counts[1], counts[2]);
        }
      } catch (IndexOutOfBoundsException | ArithmeticException e) {
        return THROWS;
      }
      return "results with the hash " + Arrays.deepHashCode(new Object[] {arrays[2], grid});
    }

    int shortest() {
      int low = 0;
      for (int high = room(); low < high; ) {
        int middle = (low + high) / 2;
        if (outcome(null, middle).equals(THROWS)) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    }

    @Override
    public String toString() {
      return "w=%d h=%d d=%d items=%s tight=%d".formatted(w, h, d, Arrays.toString(counts), tight);
    }
  }

  @Test
  void everyScheduleGivesTheAnswerOfTheJvm() {
    long first = Long.getLong("shadegrown.fuzz.seed", 1);
    int count = Integer.getInteger("shadegrown.fuzz.schedules", 10);
    PrintStream err = System.err;
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    System.setErr(new PrintStream(log, true, UTF_8));
    System.setProperty("shadegrown.logSchedules", "true");
    try {
      for (long from = first; from < first + count; from += BATCH) {
        batch(from);
      }
    } finally {
      System.setErr(err);
      System.clearProperty("shadegrown.logSchedules");
      System.clearProperty("shadegrown.schedule");
      System.clearProperty("shadegrown.specialise");
    }
    Map<String, Integer> ran = new TreeMap<>();
    log.toString(UTF_8)
        .lines()
        .forEach(line -> ran.merge(line.replaceAll(".* as |, specialised", ""), 1, Integer::sum));
    System.out.println("schedules that ran: " + ran);
    assertThat(ran.keySet()).containsAtLeastElementsIn(SCHEDULES);
  }

  private static void batch(long from) {
    Map<Long, String> sources = new TreeMap<>();
    Javac javac = new Javac().options("-Ashadegrown.schedules");
    for (long seed = from; seed < from + BATCH; seed++) {
      sources.put(seed, new RandomLoopKernel(seed).source("K" + seed));
      javac.source(sources.get(seed));
    }
    Compiled compiled = javac.run().succeeded();
    String report = compiled.messages().toString();
    Map<String, Gpu> gpus = new HashMap<>();
    try {
      sources.forEach(
          (seed, source) -> {
            List<String> own =
                SCHEDULES.stream()
                    .filter(it -> report.contains("K" + seed + ".run: " + it))
                    .toList();
            Random random = new Random(seed * 7919);
            for (int shape = 0; shape < SHAPES && !own.isEmpty(); shape++) {
              Trial trial = trial(compiled, seed, random);
              int fits = shape == 0 ? trial.shortest() : trial.room();
              for (int length : shape == 0 && fits > 0 ? List.of(fits, fits - 1) : List.of(fits)) {
                String expected = trial.outcome(null, length);
                for (String schedule : own) {
                  // A device reads this when it first meets an entry.
                  System.setProperty("shadegrown.schedule", schedule);
                  System.setProperty("shadegrown.specialise", String.valueOf(seed % 2 == 0));
                  Gpu gpu = gpus.computeIfAbsent(schedule, _ -> Gpu.open());
                  assertWithMessage("as %s with %s, length %s: %s", schedule, trial, length, source)
                      .that(trial.outcome(gpu, length))
                      .isEqualTo(expected);
                }
              }
            }
          });
    } finally {
      gpus.values().forEach(Gpu::close);
    }
  }

  private static Trial trial(Compiled compiled, long seed, Random random) {
    RandomLoopKernel kernel = new RandomLoopKernel(seed);
    Indexing indexing = kernel.indexing;
    int w;
    int h;
    int d;
    do {
      w = Math.max(1, nearEdge(random));
      h = indexing == Indexing.LINE ? 1 : Math.max(1, nearEdge(random));
      d = nearEdge(random);
    } while ((w + 1) * (h + 1) * (d + 1) > MAX_WORK);
    int[] counts =
        switch (indexing) {
          case LINE, FLAT -> new int[] {w * h - random.nextInt(2) * random.nextInt(w), 1, 1};
          case FLAT_VOLUME -> new int[] {2 * w * h - random.nextInt(2) * random.nextInt(w), 1, 1};
          case PLANE -> new int[] {w, h, 1};
          case VOLUME -> {
            int[] sides = {w, h, 2};
            yield "xyz".chars().map(axis -> sides[kernel.axes.indexOf(axis)]).toArray();
          }
        };
    int side = Math.max(Math.max(w, h), d) + 5;
    int spread = random.nextBoolean() ? 1 : 3;
    int[][] rows = new int[side][];
    Arrays.setAll(rows, r -> random.ints(side + r % spread, -8, 9).toArray());
    return new Trial(compiled, "fuzz.K" + seed, w, h, d, counts, random.nextInt(3), rows);
  }

  private static int nearEdge(Random random) {
    return EDGES[random.nextInt(EDGES.length)] + random.nextInt(3) - 1;
  }
}
