package dev.shadegrown.benchmarks;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Constant;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.examples.DecisionForest;
import dev.shadegrown.examples.RayTracer;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Sealed types, recursion and arrays sized by a constant, each beside a parallel stream over the
 * same method. Both start and end with arrays on the heap.
 */
final class ControlSuite {
  private ControlSuite() {}

  @Shader
  record Median(@Constant int radius, int[] in, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      int[] window = new int[2 * radius + 1];
      for (int k = 0; k < window.length; k++) {
        window[k] = in[Math.clamp(i + k - radius, 0, in.length - 1)];
      }
      Arrays.sort(window);
      out[i] = window[radius];
    }
  }

  static void run(Bench bench) {
    for (int side : new int[] {100, bench.size(2048, 300)}) {
      int n = side * side;
      var render = new RayTracer.Render(RayTracer.scene(), side, side, new int[n]);
      // Rounding may move a ray across an edge.
      compare(
          bench,
          "recursive ray tracer",
          render,
          render::run,
          n,
          i -> render.pixels()[i] >> 8 & 255,
          2,
          0.01);
      var forest = DecisionForest.sample(100, 10, n);
      compare(
          bench,
          "forest of 100 sealed trees",
          forest,
          forest::run,
          n,
          i -> forest.scores()[i],
          1e-5,
          0);
      Median median = new Median(7, new Random(1).ints(n).toArray(), new int[n]);
      compare(
          bench,
          "median of a @Constant window of 15",
          median,
          median::run,
          n,
          i -> median.out()[i],
          0,
          0);
    }
  }

  /** Checks first that at most {@code share} of the results differ by more than the tolerance. */
  private static void compare(
      Bench bench,
      String work,
      Object shader,
      IntConsumer item,
      int n,
      IntToDoubleFunction result,
      double tolerance,
      double share) {
    Runnable ours = () -> bench.gpu().run(shader, n);
    Runnable stream = () -> IntStream.range(0, n).parallel().forEach(item);
    ours.run();
    double[] computed = IntStream.range(0, n).mapToDouble(result).toArray();
    stream.run();
    long wrong =
        IntStream.range(0, n)
            .filter(i -> !(Math.abs(computed[i] - result.applyAsDouble(i)) <= tolerance))
            .count();
    Bench.check(wrong <= share * n, work);
    double[] seconds = Bench.race(ours, stream);
    Bench.row(work + ", " + n + " items", seconds[0], "parallel stream", seconds[1]);
  }
}
