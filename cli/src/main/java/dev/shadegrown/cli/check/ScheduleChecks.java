package dev.shadegrown.cli.check;

import static dev.shadegrown.cli.check.Comparison.EXACT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuOptions;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.function.Supplier;

/** Each schedule, forced on each pattern that has it. The size leaves the last tiles part empty. */
final class ScheduleChecks {
  private static final String FORCE = "shadegrown.schedule";
  private static final String SPECIALISE = "shadegrown.specialise";
  private static final String LOG = "shadegrown.logSchedules";
  private static final int N = 150;
  private static final int[] IN = Operands.small(2 * N * N);

  private ScheduleChecks() {}

  static List<Check> all() {
    Supplier<Program> product = () -> new Product(N, IN, new float[N * N]);
    return List.of(
        forced("PLAIN", "a matrix product", product, N, N),
        forced("LARGE_TILES", "a matrix product", product, N, N),
        forced("SMALL_TILES", "a matrix product", product, N, N),
        forced("BLOCKS", "a transposition", () -> new Transpose(N, IN, new int[N * N]), N, N),
        forced("BLOCKS", "a convolution", () -> new Convolve(9, IN, new int[N * N]), N * N, 1),
        forced("SPLIT_ROWS", "rows in order", () -> new RowHashes(N, IN, new int[N]), N, 1),
        forced("SPLIT_ROWS", "the best of each row", () -> new ArgMax(N, IN, new int[N]), N, 1),
        forced("SPLIT_LOOPS", "sums of columns", () -> new ColumnSums(N, IN, new int[N]), N, 1));
  }

  private static Check forced(
      String schedule, String pattern, Supplier<Program> program, int width, int height) {
    return new Check(
        schedule + ": " + pattern,
        (Gpu gpu) -> {
          String log = logOf(schedule, false, () -> EXACT.run(gpu, program, width, height));
          if (!log.contains("runs as " + schedule)) {
            throw new NotApplicable("the runtime keeps to plain code here");
          }
          // A device reads the properties once for each shader.
          try (Gpu other = Gpu.open(GpuOptions.DEFAULT.adapter(gpu.adapter()))) {
            logOf(schedule, true, () -> EXACT.run(other, program, width, height));
          }
        });
  }

  /**
   * Runs work under a schedule, and returns what the runtime says that it chose.
   *
   * @param specialised whether its pipelines have the sizes as constants
   */
  private static String logOf(String schedule, boolean specialised, Runnable work) {
    PrintStream err = System.err;
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    System.setProperty(FORCE, schedule);
    System.setProperty(SPECIALISE, String.valueOf(specialised));
    System.setProperty(LOG, "true");
    System.setErr(new PrintStream(log, true, UTF_8));
    try {
      work.run();
    } finally {
      System.setErr(err);
      List.of(FORCE, SPECIALISE, LOG).forEach(System::clearProperty);
    }
    return log.toString(UTF_8);
  }

  @Shader
  record Product(int n, int[] in, float[] out) implements Program {
    @ComputeEntry
    void run(@Index IVec2 p) {
      float sum = 0;
      for (int k = 0; k < n; k++) {
        sum += (float) in[p.y() * n + k] * (float) in[(n + k) * n + p.x()];
      }
      out[p.y() * n + p.x()] = sum;
    }
  }

  @Shader
  record Transpose(int n, int[] in, int[] out) implements Program {
    @ComputeEntry
    void run(@Index IVec2 p) {
      out[p.x() * n + p.y()] = in[p.y() * n + p.x()];
    }
  }

  @Shader
  record Convolve(int taps, int[] in, int[] out) implements Program {
    @ComputeEntry
    void run(@Index int i) {
      int sum = 0;
      for (int k = 0; k < taps; k++) {
        sum += in[i + k] * (k + 1);
      }
      out[i] = sum;
    }
  }

  @Shader
  record RowHashes(int n, int[] in, int[] out) implements Program {
    @ComputeEntry
    void run(@Index int i) {
      int hash = 0;
      for (int k = 0; k < n; k++) {
        hash = hash * 31 + in[i * n + k];
      }
      out[i] = hash;
    }
  }

  @Shader
  record ArgMax(int n, int[] in, int[] out) implements Program {
    @ComputeEntry
    void run(@Index int i) {
      int best = Integer.MIN_VALUE;
      int at = -1;
      for (int k = 0; k < n; k++) {
        if (in[i * n + k] > best) {
          best = in[i * n + k];
          at = k;
        }
      }
      out[i] = at;
    }
  }

  @Shader
  record ColumnSums(int n, int[] in, int[] out) implements Program {
    @ComputeEntry
    void run(@Index int i) {
      int sum = 0;
      for (int k = 0; k < n; k++) {
        sum += in[k * n + i];
      }
      out[i] = sum;
    }
  }
}
