package dev.shadegrown.benchmarks;

import dev.shadegrown.benchmarks.TextbookKernels.GroupSums;
import dev.shadegrown.benchmarks.TextbookKernels.Histogram;
import dev.shadegrown.runtime.Gpu;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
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
  private static final double STREAM_SECONDS = 0.08;

  private static final int STREAM_SAMPLE = 64;

  /** An idle GPU takes this long to reach its full clock. */
  private static final long WAKE_NANOS = 600_000_000;

  private static final long WARM_UP_NANOS = 150_000_000;

  private static final int ROUNDS = 7;

  private final Gpu gpu;
  private final Map<String, Double> peers;
  private final List<Double> againstCuda = new ArrayList<>();
  private final List<Double> againstTorch = new ArrayList<>();

  private final List<String> wrong = new ArrayList<>();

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
    // One after another, since the GPU would go idle while the JVM runs a job.
    double[] seconds = new double[jobs.size()];
    for (int number = 0; number < jobs.size(); number++) {
      TextbookJob job = jobs.get(number);
      try (TextbookJob.Bound bound = job.bind(suite.gpu, job.values())) {
        seconds[number] =
            time(suite.gpu, bound.dispatch(), number == 0 ? WAKE_NANOS : WARM_UP_NANOS);
      }
    }
    for (int number = 0; number < jobs.size(); number++) {
      suite.report(jobs.get(number), number, seconds[number]);
      if (number + 1 == tuned || number + 1 == jobs.size()) {
        mean("CUDA C", suite.againstCuda);
        mean("PyTorch", suite.againstTorch);
      }
    }
    Bench.check(suite.wrong.isEmpty(), String.join("; ", suite.wrong));
  }

  private void check(boolean right, String work) {
    if (!right) {
      wrong.add(work);
    }
  }

  private void report(TextbookJob job, int number, double seconds) {
    Object[] values = job.values();
    Object actual;
    try (TextbookJob.Bound bound = job.bind(gpu, values)) {
      bound.dispatch().run();
      actual = bound.result();
    }
    TextbookJob.Data result = (TextbookJob.Data) job.arguments().getLast();
    IntToDoubleFunction ours = result.elements(actual);
    int length = result.length();
    double sum = IntStream.range(0, length).parallel().mapToDouble(ours).map(Math::abs).sum();
    compare(job, seconds, "CUDA C", "cuda." + number, sum, againstCuda);
    compare(job, seconds, "PyTorch", "torch." + number, sum, againstTorch);

    // Items that share slots would race in a parallel stream.
    boolean shares =
        job.kernel() == Histogram.class
            || job.kernel() == GroupSums.class
            || job.kernel() == TextbookKernels.Centroids.class;
    double stream = onJvm(job, job.shader(values), !shares);
    Bench.row(job.title(), seconds, shares ? "a loop" : "a parallel stream", stream);
    IntToDoubleFunction expected = result.elements(values[values.length - 1]);
    IntToDoubleFunction initial = result.elements(result.make(values.length - 1));
    double tolerance = result.kind() == TextbookJob.Kind.INTS ? 0 : 1e-3;
    double typical = sum / length;
    check(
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
  private static double time(Gpu gpu, Runnable dispatch, long warmUp) {
    // The first few may compile a pipeline.
    seconds(gpu, dispatch, 3);
    long start = System.nanoTime();
    double once;
    do {
      once = seconds(gpu, dispatch, 1);
    } while (System.nanoTime() - start < warmUp);
    int repeats = Math.clamp((long) (4e-3 / once), 1, 20);
    double[] rounds = new double[once > 0.1 ? 1 : ROUNDS];
    Arrays.setAll(rounds, _ -> seconds(gpu, dispatch, repeats));
    Arrays.sort(rounds);
    return rounds[rounds.length / 2];
  }

  private static double seconds(Gpu gpu, Runnable dispatch, int repeats) {
    long start = System.nanoTime();
    for (int i = 0; i < repeats; i++) {
      dispatch.run();
    }
    gpu.finish();
    return (System.nanoTime() - start) / 1e9 / repeats;
  }

  private void compare(
      TextbookJob job, double seconds, String peer, String key, double sum, List<Double> speeds) {
    Double theirs = peers.get(key);
    if (theirs != null) {
      double theirSum = peers.getOrDefault(key + ".sum", Double.NaN);
      check(Math.abs(theirSum - sum) <= 1e-3 * sum, job.title() + " in " + peer);
      Bench.row(job.title(), seconds, peer, theirs);
      speeds.add(theirs / seconds);
    } else if (!peers.isEmpty() && key.startsWith("cuda")) {
      Bench.row(job.title(), "", peer + " did not run", "", Double.NaN);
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
