package dev.shadegrown.benchmarks;

import dev.shadegrown.benchmarks.TextbookKernels.GroupSums;
import dev.shadegrown.benchmarks.TextbookKernels.Histogram;
import dev.shadegrown.runtime.Gpu;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Textbook kernels beside the same loop in CUDA C, PyTorch's call, and a parallel stream. */
final class TextbookSuite {
  /** No speed counts for more in a mean. */
  private static final double MAX_SPEED = 10;

  /** A stream that would take longer runs an even sample of the rows, and its time is scaled. */
  private static final double STREAM_SECONDS = 0.25;

  private static final int STREAM_SAMPLE = 64;

  private final Gpu gpu;
  private final Map<String, Double> peers;
  private final List<Double> againstCuda = new ArrayList<>();
  private final List<Double> againstTorch = new ArrayList<>();

  private TextbookSuite(Gpu gpu, Map<String, Double> peers) {
    this.gpu = gpu;
    this.peers = peers;
  }

  static void run(Bench bench) {
    List<TextbookJob> jobs = new ArrayList<>(TextbookJobs.tuned(bench.size(1, 16)));
    int tuned = jobs.size();
    jobs.addAll(TextbookJobs.heldOut(bench.size(1, 16)));
    try {
      Files.write(
          Resources.WORK.resolve("textbook.txt"),
          jobs.stream().map(TextbookJob::describe).toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    TextbookSuite suite = new TextbookSuite(bench.gpu(), Resources.python("textbook"));
    for (int number = 0; number < jobs.size(); number++) {
      suite.run(jobs.get(number), number);
      if (number + 1 == tuned || number + 1 == jobs.size()) {
        mean("CUDA C", suite.againstCuda);
        mean("PyTorch", suite.againstTorch);
      }
    }
  }

  private void run(TextbookJob job, int number) {
    Object[] values = job.values();
    Object actual;
    double seconds;
    try (TextbookJob.Bound bound = job.bind(gpu, values)) {
      bound.dispatch().run();
      actual = bound.result();
      seconds = time(gpu, bound.dispatch());
    }
    IntToDoubleFunction ours = elements(actual);
    int length = java.lang.reflect.Array.getLength(actual);
    double sum = IntStream.range(0, length).parallel().mapToDouble(ours).map(Math::abs).sum();
    compare(job, seconds, "CUDA C", "cuda." + number, sum, againstCuda);
    compare(job, seconds, "PyTorch", "torch." + number, sum, againstTorch);

    // Items that share slots would race in a parallel stream.
    boolean shares = job.kernel() == Histogram.class || job.kernel() == GroupSums.class;
    double stream = onJvm(job, job.shader(values), !shares);
    Bench.row(job.title(), seconds, shares ? "a loop" : "a parallel stream", stream);
    IntToDoubleFunction expected = elements(values[values.length - 1]);
    IntToDoubleFunction initial =
        elements(((TextbookJob.Data) job.arguments().getLast()).make(values.length - 1));
    double tolerance = actual instanceof int[] ? 0 : 1e-3;
    double typical = sum / length;
    Bench.check(
        IntStream.range(0, length)
            .parallel()
            .filter(i -> expected.applyAsDouble(i) != initial.applyAsDouble(i))
            .allMatch(
                i ->
                    Math.abs(ours.applyAsDouble(i) - expected.applyAsDouble(i))
                        <= tolerance * Math.max(typical, Math.abs(expected.applyAsDouble(i)))),
        job.title());
  }

  /** The seconds of one dispatch, among enough that waiting for them costs little. */
  static double time(Gpu gpu, Runnable dispatch) {
    long start = System.nanoTime();
    dispatch.run();
    gpu.finish();
    int repeats = Math.clamp(4_000_000 / (System.nanoTime() - start), 1, 20);
    Runnable several =
        () -> {
          for (int i = 0; i < repeats; i++) {
            dispatch.run();
          }
          gpu.finish();
        };
    return Bench.race(several)[0] / repeats;
  }

  private void compare(
      TextbookJob job, double seconds, String peer, String key, double sum, List<Double> speeds) {
    Double theirs = peers.get(key);
    if (theirs != null) {
      double theirSum = peers.getOrDefault(key + ".sum", Double.NaN);
      Bench.check(Math.abs(theirSum - sum) <= 1e-3 * sum, job.title() + " in " + peer);
      Bench.row(job.title(), seconds, peer, theirs);
      speeds.add(theirs / seconds);
    }
  }

  /** Runs each item at most once. The first of several interleaved samples warms the JVM up. */
  private static double onJvm(TextbookJob job, Object shader, boolean parallel) {
    int run = job.height() > 1 ? job.width() : Math.clamp(job.width() / 1024, 1, 4096);
    int runs = job.height() > 1 ? job.height() : Math.ceilDiv(job.width(), run);
    int samples = Math.clamp(runs / STREAM_SAMPLE, 2, STREAM_SAMPLE);
    double seconds = 0;
    int timed = 0;
    for (int sample = 0; sample < samples && (seconds < STREAM_SECONDS || !parallel); sample++) {
      int first = sample;
      IntStream chosen = IntStream.range(0, Math.ceilDiv(runs - first, samples));
      long start = System.nanoTime();
      (parallel ? chosen.parallel() : chosen)
          .map(nth -> first + nth * samples)
          .forEach(
              at -> {
                int from = job.height() > 1 ? 0 : at * run;
                for (int x = from; x < Math.min(from + run, job.width()); x++) {
                  job.item().run(shader, x, job.height() > 1 ? at : 0);
                }
              });
      if (sample > 0) {
        seconds += (System.nanoTime() - start) / 1e9;
        timed++;
      }
    }
    return seconds / timed * samples;
  }

  private static IntToDoubleFunction elements(Object array) {
    return array instanceof int[] ints ? i -> ints[i] : i -> ((float[]) array)[i];
  }

  /** Prints the mean of the speeds since the last one. */
  private static void mean(String peer, List<Double> speeds) {
    speeds.stream()
        .mapToDouble(speed -> Math.log(Math.min(speed, MAX_SPEED)))
        .average()
        .ifPresent(
            log ->
                Bench.row(
                    String.format(Locale.ROOT, "geometric mean of these %d", speeds.size()),
                    "",
                    peer,
                    "",
                    Math.exp(log)));
    speeds.clear();
  }
}
