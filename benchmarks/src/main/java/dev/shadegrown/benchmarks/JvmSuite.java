package dev.shadegrown.benchmarks;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Compute;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * {@link Compute} on the JVM beside a parallel stream of ranges, each with a plain loop. A stream
 * of single items is many times slower once the JIT has seen it call several lambdas.
 */
final class JvmSuite {
  private static final int BINS = 256;
  private static final int RANGES = 4 * Runtime.getRuntime().availableProcessors();

  private final Compute compute = Compute.onJvm();
  private final int side;
  private final int n;
  private final float[] x;

  private JvmSuite(int side) {
    this.side = side;
    n = side * side;
    x = Bench.floats(n);
  }

  static void run() {
    for (int side : new int[] {100, 2000}) {
      JvmSuite suite = new JvmSuite(side);
      suite.saxpy();
      suite.mandelbrot();
      suite.sum();
      suite.histogram();
      suite.particles();
    }
  }

  @Shader
  record Axpy(float a, float[] x, float[] y) {
    @ComputeEntry
    void run(@Index int i) {
      y[i] = a * x[i] + y[i];
    }
  }

  private void saxpy() {
    float[] in = x;
    float[] ours = new float[n];
    float[] theirs = new float[n];
    Runnable stream =
        () ->
            ranges()
                .forEach(
                    r -> {
                      for (int i = start(r), end = start(r + 1); i < end; i++) {
                        theirs[i] = 2 * in[i] + theirs[i];
                      }
                    });
    Runnable shader = () -> compute.run(new Axpy(2, in, ours), n);
    stream.run();
    shader.run();
    Bench.check(Arrays.equals(ours, theirs), "saxpy");
    row("saxpy", shader, stream);
  }

  @Shader
  record Escape(int side, int[] steps) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      steps[p.y() * side + p.x()] = count(3f * p.x() / side - 2, 3f * p.y() / side - 1.5f);
    }

    static int count(float re, float im) {
      int k = 0;
      for (float a = 0, b = 0; k < 32 && a * a + b * b < 4; k++) {
        float next = a * a - b * b + re;
        b = 2 * a * b + im;
        a = next;
      }
      return k;
    }
  }

  private void mandelbrot() {
    int[] ours = new int[n];
    int[] theirs = new int[n];
    row(
        "Mandelbrot",
        () -> compute.run(new Escape(side, ours), side, side),
        () ->
            IntStream.range(0, side)
                .parallel()
                .forEach(
                    y -> {
                      for (int at = 0; at < side; at++) {
                        theirs[y * side + at] =
                            Escape.count(3f * at / side - 2, 3f * y / side - 1.5f);
                      }
                    }));
    Bench.check(Arrays.equals(ours, theirs), "Mandelbrot");
  }

  @Shader
  record Total(int[] values, long[] total) {
    @ComputeEntry
    void run(@Index int i) {
      total[0] += (long) values[i] * values[i];
    }
  }

  private void sum() {
    int[] values = new SplittableRandom(n).ints(n).toArray();
    long[] ours = {0};
    long[] theirs = {0};
    row(
        "sum of squares",
        () -> {
          ours[0] = 0;
          compute.run(new Total(values, ours), n);
        },
        () ->
            theirs[0] =
                ranges()
                    .mapToLong(
                        r -> {
                          long sum = 0;
                          for (int i = start(r), end = start(r + 1); i < end; i++) {
                            sum += (long) values[i] * values[i];
                          }
                          return sum;
                        })
                    .sum());
    Bench.check(ours[0] == theirs[0], "sum of squares");
  }

  @Shader
  record Count(float[] x, int[] bins) {
    @ComputeEntry
    void run(@Index int i) {
      bins[(int) (x[i] * BINS)]++;
    }
  }

  private void histogram() {
    float[] in = x;
    int[][] bins = new int[2][];
    row(
        "histogram",
        () -> {
          bins[0] = new int[BINS];
          compute.run(new Count(in, bins[0]), n);
        },
        () ->
            bins[1] =
                ranges()
                    .collect(
                        () -> new int[BINS],
                        (own, r) -> {
                          for (int i = start(r), end = start(r + 1); i < end; i++) {
                            own[(int) (in[i] * BINS)]++;
                          }
                        },
                        (own, other) -> Arrays.setAll(own, bin -> own[bin] + other[bin])));
    Bench.check(Arrays.equals(bins[0], bins[1]), "histogram");
  }

  static final class Ball {
    float height = 1;
    float speed;

    void fall() {
      speed -= 0.01f;
      height += speed;
      speed = height < 0 ? Math.abs(speed) : speed;
    }
  }

  @Shader
  record Fall(Ball[] balls) {
    @ComputeEntry
    void run(@Index int i) {
      balls[i].fall();
    }
  }

  private void particles() {
    Ball[] balls = new Ball[n];
    Arrays.setAll(balls, _ -> new Ball());
    compute.run(new Fall(balls), n);
    Bench.check(balls[n - 1].speed == -0.01f, "mutable objects");
    Runnable stream =
        () ->
            ranges()
                .forEach(
                    r -> {
                      for (int i = start(r), end = start(r + 1); i < end; i++) {
                        balls[i].fall();
                      }
                    });
    row("mutable objects", () -> compute.run(new Fall(balls), n), stream);
    row(
        "mutable objects, one of them new,",
        () -> {
          balls[n / 2] = new Ball();
          compute.run(new Fall(balls), n);
        },
        stream);
  }

  private static IntStream ranges() {
    return IntStream.range(0, RANGES).parallel();
  }

  private int start(int range) {
    return (int) ((long) n * range / RANGES);
  }

  private void row(String work, Runnable ours, Runnable theirs) {
    double[] seconds = Bench.race(ours, theirs);
    Bench.row(work + " on the JVM, " + n + " items", seconds[0], "a parallel stream", seconds[1]);
  }
}
