package dev.shadegrown.benchmarks;

import dev.shadegrown.runtime.Gpu;
import java.nio.file.Path;

/** A new JVM's time to its first result. */
final class StartSuite {
  private StartSuite() {}

  /** The first program of the README. */
  static final class First {
    private First() {}

    public static void main(String[] arguments) {
      float[] y = {1, 2, 3};
      try (Gpu gpu = Gpu.open()) {
        gpu.run(new Kernels.Saxpy(2f, new float[] {1, 1, 1}, y), y.length);
      }
      System.out.println(y[2]);
    }
  }

  static void run(Bench bench) {
    Path wgsl = Resources.unpack("step.wgsl");
    double[] seconds =
        Bench.race(() -> start(First.class, ""), () -> start(BareProgram.class, wgsl));
    Bench.row("JVM start to first result", seconds[0], "a minimal FFM program", seconds[1]);
  }

  private static void start(Class<?> main, Object argument) {
    String output =
        Resources.run(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            main.getName(),
            Resources.WGPU,
            argument);
    Bench.check(output.lines().anyMatch("5.0"::equals), "first result");
  }
}
