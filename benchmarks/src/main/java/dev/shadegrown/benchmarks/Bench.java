package dev.shadegrown.benchmarks;

import dev.shadegrown.runtime.Adapter;
import dev.shadegrown.runtime.Gpu;
import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;

/** What the suites share: both devices, the stopwatch and the table. */
record Bench(Gpu gpu, Baseline c) {
  private static final int ROUNDS = 9;
  private static final long SLOW_NANOS = 2_000_000_000;
  private static final long WARM_UP_NANOS = 400_000_000;

  /** Shorter work first runs once untimed, to leave out the GPU's switch between two devices. */
  private static final double SHORT_SECONDS = 0.02;

  /** Picks a size, since a software driver would take hours over what fills a GPU. */
  int size(int onGpu, int inSoftware) {
    return gpu.adapter().type() == Adapter.Type.SOFTWARE ? inSoftware : onGpu;
  }

  /** The median seconds of each contender. They take turns, so that drift touches all alike. */
  static double[] race(Runnable... contenders) {
    int rounds = ROUNDS;
    for (Runnable contender : contenders) {
      // The first run may compile for so long that the GPU slows its clock.
      contender.run();
      long start = System.nanoTime();
      do {
        contender.run();
      } while (System.nanoTime() - start < WARM_UP_NANOS);
      rounds = System.nanoTime() - start > SLOW_NANOS ? 3 : rounds;
    }
    double[][] seconds = new double[contenders.length][rounds];
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < contenders.length; i++) {
        if (round > 0 && seconds[i][0] < SHORT_SECONDS) {
          contenders[i].run();
        }
        long start = System.nanoTime();
        contenders[i].run();
        seconds[i][round] = (System.nanoTime() - start) / 1e9;
      }
    }
    return Arrays.stream(seconds)
        .mapToDouble(times -> Arrays.stream(times).sorted().toArray()[times.length / 2])
        .toArray();
  }

  static void row(String work, double ours, String baseline, double theirs) {
    row(work, time(ours), baseline, time(theirs), theirs / ours);
  }

  static void row(String work, String ours, String baseline, String theirs, double speed) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %s | %s | %s |%n",
        work,
        ours,
        baseline,
        theirs,
        Double.isNaN(speed) ? "" : String.format(Locale.ROOT, "%.2f", speed));
  }

  static String time(double seconds) {
    return seconds < 1e-3
        ? String.format(Locale.ROOT, "%.3g µs", seconds * 1e6)
        : seconds < 1
            ? String.format(Locale.ROOT, "%.3g ms", seconds * 1e3)
            : String.format(Locale.ROOT, "%.3g s", seconds);
  }

  static void check(boolean right, String work) {
    if (!right) {
      throw new IllegalStateException("wrong result: " + work);
    }
  }

  static float[] floats(int count) {
    SplittableRandom random = new SplittableRandom(count);
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = random.nextFloat();
    }
    return values;
  }
}
