package dev.shadegrown.benchmarks;

import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Doubles and longs against the same code in CUDA C, and their portable form against the JVM. */
final class NumberSuite {
  private static final int REPEATS = 5;

  private final Gpu gpu;
  private final int length;
  private final int items;
  private final int bodies;
  private final int steps;
  private final double[] xs;
  private final List<Double> speeds = new ArrayList<>();
  private Map<String, Double> cuda = Map.of();

  private NumberSuite(Bench bench) {
    gpu = bench.gpu();
    length = bench.size(1 << 26, 1 << 20);
    items = bench.size(1 << 20, 1 << 12);
    bodies = bench.size(1 << 16, 1 << 10);
    steps = bench.size(256, 32);
    xs = new SplittableRandom(1).doubles(length).toArray();
  }

  static void run(Bench bench) {
    NumberSuite suite = new NumberSuite(bench);
    suite.cuda = Resources.python("cuda", suite.length, suite.items, suite.bodies, suite.steps);
    suite.doubles();
    double mean = Math.exp(suite.speeds.stream().mapToDouble(Math::log).average().orElseThrow());
    Bench.row("geometric mean of these " + suite.speeds.size(), "", "CUDA C", "", mean);
    suite.longs();
    suite.portable("with i64", GpuOptions.DEFAULT.without(Feature.SHADER_F64));
    suite.portable(
        "in words", GpuOptions.DEFAULT.without(Feature.SHADER_F64).without(Feature.SHADER_INT64));
  }

  private void doubles() {
    try (var x = gpu.buffer(xs);
        var y = gpu.buffer(xs);
        var sums = gpu.buffer(double[].class, items);
        var out = gpu.buffer(double[].class, length)) {
      double[] first = new double[1];
      var saxpy = NumberKernels_SaxpyGpu.bind(gpu, 0.5, x, out);
      saxpy.run(length);
      new NumberKernels.Saxpy(0.5, xs, first).run(0);
      check("saxpy", out, first);
      compare("saxpy", "double saxpy", () -> saxpy.run(length));

      var dot = NumberKernels_DotGpu.bind(gpu, x, sums, y);
      compare("dot", "double dot product", () -> dot.run(items));
      double[] partial = new double[items];
      new NumberKernels.Dot(xs, partial, xs).run(0);
      check("dot", sums, partial);

      var pull = NumberKernels_BodiesGpu.bind(gpu, bodies, x, out);
      compare("bodies", "double n-body", () -> pull.run(bodies));
      new NumberKernels.Bodies(bodies, xs, first).run(0);
      check("bodies", out, first);

      var options = NumberKernels_BlackScholesGpu.bind(gpu, x, out);
      compare("options", "Black-Scholes", () -> options.run(length));
      new NumberKernels.BlackScholes(xs, first).run(0);
      check("options", out, first);

      var paths = NumberKernels_PathsGpu.bind(gpu, steps, out);
      compare("paths", "Monte Carlo paths", () -> paths.run(items));
      new NumberKernels.Paths(steps, first).run(0);
      check("paths", out, first);
    }
  }

  private void longs() {
    try (var out = gpu.buffer(long[].class, 8 * items)) {
      long[] first = new long[3];
      var hash = NumberKernels_HashGpu.bind(gpu, 8 * steps, out);
      compare("hash", "64-bit hash", () -> hash.run(items));
      new NumberKernels.Hash(8 * steps, first).run(2);
      Bench.check(out.read()[2] == first[2], "hash");

      var powers = NumberKernels_PowersGpu.bind(gpu, 998_244_353, out);
      compare("powers", "modular powers", () -> powers.run(8 * items));
      new NumberKernels.Powers(998_244_353, first).run(2);
      Bench.check(out.read()[2] == first[2], "powers");
    }
  }

  private void portable(String form, GpuOptions options) {
    double[] starts = Arrays.copyOf(xs, 4 * items);
    double[] expected = new double[starts.length];
    try (Gpu plain = Gpu.open(options);
        var x = plain.buffer(starts);
        var out = plain.buffer(double[].class, starts.length)) {
      var orbits = NumberKernels_OrbitsGpu.bind(plain, steps, x, out);
      race(
          "portable sums and products, " + form,
          plain,
          () -> orbits.run(starts.length),
          new NumberKernels.Orbits(steps, starts, expected)::run,
          starts.length);
      Bench.check(Arrays.equals(out.read(), expected), "orbits");

      var prices = NumberKernels_BlackScholesGpu.bind(plain, x, out);
      race(
          "portable Black-Scholes, " + form,
          plain,
          () -> prices.run(starts.length),
          new NumberKernels.BlackScholes(starts, expected)::run,
          starts.length);
      check("portable options", out, expected);
    }
  }

  private static void race(String work, Gpu plain, Runnable ours, IntConsumer item, int count) {
    double[] seconds =
        Bench.race(
            () -> {
              ours.run();
              plain.finish();
            },
            () -> IntStream.range(0, count).parallel().forEach(item));
    Bench.row(work, seconds[0], "a parallel stream", seconds[1]);
  }

  private void compare(String name, String work, Runnable dispatch) {
    double seconds =
        Bench.race(
                () -> {
                  for (int i = 0; i < REPEATS; i++) {
                    dispatch.run();
                  }
                  gpu.finish();
                })[0]
            / REPEATS;
    double theirs = cuda.getOrDefault(name, Double.NaN);
    speeds.add(theirs / seconds);
    Bench.row(work, seconds, "CUDA C", theirs);
  }

  private static void check(String work, GpuBuffer<double[]> out, double[] expected) {
    double actual = out.slice(0, 1).read()[0];
    Bench.check(Math.abs(actual - expected[0]) <= 1e-10 * Math.abs(expected[0]), work);
  }
}
