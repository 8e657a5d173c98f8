package dev.shadegrown.tests.fuzz;

import com.google.common.collect.Lists;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares random programs on the JVM and on GPUs, and shrinks those that differ. As a program it
 * takes a count, a first seed, and the devices. Negative seeds give programs with aliases, which
 * may be refused.
 */
public final class Fuzz {
  /** Drivers take more than linear time over a shader, and each shader has a fixed cost. */
  private static final int BATCH = 5;

  private static final int BATCHES_A_COMPILATION = 20;
  private static final int FAILURES_SHOWN = 3;
  private static final Pattern ALIAS_REFUSAL =
      Pattern.compile("\\[(second-home|stale-reference|runtime-choice)]");

  /** A program that a device got wrong, or that did not compile if there is no device. */
  record Failure(Genome program, @Nullable Device device, String problem) {
    boolean excused() {
      return program.aliases() && ALIAS_REFUSAL.matcher(problem).lookingAt();
    }
  }

  /** What went wrong in a run, and how many programs were rightly refused. */
  record Report(List<String> failures, int refused) {}

  private Fuzz() {}

  public static void main(String[] arguments) {
    int count = Integer.parseInt(arguments[0]);
    long first = Long.parseLong(arguments[1]);
    List<Device> devices =
        Stream.of(arguments)
            .skip(2)
            .map(name -> Device.valueOf(name.toUpperCase(Locale.ROOT)))
            .toList();
    int failed = 0;
    int refused = 0;
    int step = BATCH * BATCHES_A_COMPILATION;
    for (int done = 0; done < count; done += step) {
      Report report = run(first + done, Math.min(step, count - done), devices);
      report.failures.forEach(System.out::println);
      failed += report.failures.size();
      refused += report.refused;
      System.out.println(
          Math.min(count, done + step)
              + " programs on "
              + devices
              + ", "
              + failed
              + " failures, "
              + refused
              + " rightly refused");
    }
    System.exit(failed == 0 ? 0 : 1);
  }

  /** Describes each failure among the programs with these seeds; the first few are shrunk. */
  static Report run(long firstSeed, int count, List<Device> devices) {
    List<Genome> programs =
        LongStream.range(firstSeed, firstSeed + count).mapToObj(Genome::new).toList();
    List<String> reports = new ArrayList<>();
    int refused = 0;
    for (Failure failure : check(programs, firstSeed < 0 ? 1 : BATCH, devices)) {
      if (failure.excused()) {
        refused++;
        continue;
      }
      boolean shown = reports.size() < Integer.getInteger("shadegrown.fuzz.shrink", FAILURES_SHOWN);
      Failure small = shown ? shrink(failure) : failure;
      reports.add(
          "seed %s on %s: %s\n%s"
              .formatted(
                  small.program.seed(),
                  Objects.toString(small.device, "javac"),
                  small.problem,
                  shown ? new RandomProgram(small.program).text() : ""));
    }
    return new Report(reports, refused);
  }

  private static List<Failure> check(List<Genome> programs, int size, List<Device> devices) {
    List<Batch> batches = new ArrayList<>();
    Lists.partition(programs, size)
        .forEach(part -> batches.add(new Batch("B" + batches.size(), part)));
    Javac javac =
        new Javac().source(Batch.SUPPORT).options("-Xmaxerrs", "100000", "-Ashadegrown.validate");
    batches.forEach(batch -> javac.source(batch.source()));
    Compiled compiled = javac.run();
    if (!compiled.errors().isEmpty()) {
      return refused(batches, compiled.errors(), devices);
    }
    List<Failure> failures = new ArrayList<>();
    for (Batch batch : batches) {
      int[] expected = Device.JVM.run(compiled, batch);
      for (Device device : devices) {
        try {
          failures.addAll(compare(batch, device, expected, device.run(compiled, batch)));
        } catch (RuntimeException | AssertionError e) {
          List<Failure> alone =
              batch.programs().size() == 1
                  ? List.of()
                  : check(batch.programs(), 1, List.of(device));
          String problem = e.toString().lines().limit(6).collect(Collectors.joining("\n"));
          failures.addAll(
              alone.isEmpty()
                  ? List.of(new Failure(batch.programs().get(0), device, problem))
                  : alone);
        }
      }
    }
    return failures;
  }

  /** Blames the programs that hold the errors, and runs the others. */
  private static List<Failure> refused(
      List<Batch> batches, List<Compiled.Message> errors, List<Device> devices) {
    List<Failure> failures = new ArrayList<>();
    List<Genome> others = new ArrayList<>();
    for (Batch batch : batches) {
      Optional<Compiled.Message> error =
          errors.stream().filter(one -> one.file().equals(batch.name() + ".java")).findFirst();
      if (error.isEmpty()) {
        others.addAll(batch.programs());
      } else if (batch.programs().size() == 1) {
        failures.add(new Failure(batch.programs().get(0), null, error.get().text()));
      } else {
        failures.addAll(check(batch.programs(), 1, devices));
      }
    }
    if (others.size() == batches.stream().mapToInt(batch -> batch.programs().size()).sum()) {
      throw new AssertionError("the support code does not compile: " + errors);
    }
    if (!others.isEmpty()) {
      failures.addAll(check(others, BATCH, devices));
    }
    return failures;
  }

  static List<Failure> compare(Batch batch, Device device, int[] expected, int[] actual) {
    List<Failure> failures = new ArrayList<>();
    int words = Batch.ROWS * Batch.OUTPUTS;
    for (int i = 0; i < batch.programs().size(); i++) {
      int from = i * words;
      int at = Arrays.mismatch(expected, from, from + words, actual, from, from + words);
      if (at >= 0) {
        int row = at / Batch.OUTPUTS * Batch.INPUTS;
        String problem =
            "word %s is %s, and %s on the JVM, for the inputs %s"
                .formatted(
                    at % Batch.OUTPUTS,
                    actual[from + at],
                    expected[from + at],
                    Arrays.toString(Arrays.copyOfRange(Batch.inputs(), row, row + Batch.INPUTS)));
        failures.add(new Failure(batch.programs().get(i), device, problem));
      }
    }
    return failures;
  }

  private static List<Failure> failing(List<Genome> programs, List<Device> devices) {
    return check(programs, 1, devices).stream().filter(failure -> !failure.excused()).toList();
  }

  /** Prunes parts, outermost first, for as long as the program still fails. */
  private static Failure shrink(Failure start) {
    List<Device> devices = start.device == null ? List.of() : List.of(start.device);
    Failure smallest = start;
    Set<Long> needed = new HashSet<>();
    while (true) {
      Genome current = smallest.program;
      List<Long> parts =
          new RandomProgram(current)
              .parts().stream().filter(part -> !needed.contains(part)).limit(12).toList();
      if (parts.isEmpty()) {
        return smallest;
      }
      List<Failure> still =
          failing(parts.stream().map(part -> current.prune(List.of(part))).toList(), devices);
      Set<Long> spare = new HashSet<>();
      still.forEach(failure -> spare.addAll(failure.program.pruned()));
      parts.stream().filter(part -> !spare.contains(part)).forEach(needed::add);
      if (!still.isEmpty()) {
        List<Failure> together = failing(List.of(current.prune(spare)), devices);
        smallest = (together.isEmpty() ? still : together).get(0);
      }
    }
  }
}
