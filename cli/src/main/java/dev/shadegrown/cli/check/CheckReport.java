package dev.shadegrown.cli.check;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.Adapter;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.Gpu;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs the checks on one adapter, and prints a line for each. */
public final class CheckReport {
  /**
   * Many times what any check takes, even where a software driver compiles it on a busy machine.
   */
  private static final Duration LIMIT = Duration.ofSeconds(45);

  private final Adapter adapter;
  private final PrintStream out;
  private int passed;
  private int failed;
  private int skipped;
  private boolean hung;

  /** A report on this adapter, to be printed to {@code out}. */
  public CheckReport(Adapter adapter, PrintStream out) {
    this.adapter = adapter;
    this.out = out;
  }

  /** Prints the report, and returns whether no check failed. */
  public boolean run() throws InterruptedException {
    long start = System.nanoTime();
    section("Numbers", NumberChecks.all());
    section("Workarounds", WorkaroundChecks.all());
    section("Data", DataChecks.all());
    section("Shared slots", SharedSlotChecks.all());
    section("Schedules", ScheduleChecks.all());
    out.printf(
        Locale.ROOT,
        "%n%d passed, %d failed and %d skipped, in %.0f s.%n",
        passed,
        failed,
        skipped,
        secondsSince(start));
    if (failed > 0) {
      out.println("Try a newer driver. If that fails too, attach all of this to a bug report.");
    }
    return failed == 0;
  }

  private void section(String title, List<Check> checks) throws InterruptedException {
    out.printf("%n%s%n", title);
    for (Check check : checks) {
      // If the driver ends the process, the last line shows where.
      out.printf("  %-42s", check.name());
      out.flush();
      out.println(verdict(check));
    }
  }

  private String verdict(Check check) throws InterruptedException {
    if (hung) {
      return skip("the device hangs");
    }
    for (Feature need : check.needs()) {
      if (!adapter.features().contains(need)) {
        return skip("no " + need);
      }
    }
    long start = System.nanoTime();
    // Each check gets a device of its own, so that one which loses it does not fail the rest.
    Runnable work =
        () -> {
          try (Gpu gpu = Gpu.open(check.options().adapter(adapter))) {
            check.body().accept(gpu);
          }
        };
    try {
      CompletableFuture.runAsync(work, Thread.ofPlatform().daemon()::start)
          .get(LIMIT.toSeconds(), TimeUnit.SECONDS);
    } catch (TimeoutException e) {
      hung = true;
      return fail("no answer in " + LIMIT.toSeconds() + " s");
    } catch (ExecutionException e) {
      Throwable cause = requireNonNull(e.getCause());
      String message = String.valueOf(cause.getMessage());
      return cause instanceof NotApplicable
          ? skip(message)
          : fail(cause instanceof WrongAnswer ? message : cause.toString());
    }
    passed++;
    return String.format(Locale.ROOT, "ok %5.1f s", secondsSince(start));
  }

  private String skip(String reason) {
    skipped++;
    return "skipped: " + reason;
  }

  private String fail(String problem) {
    failed++;
    return String.format("FAILED%n%s", problem.indent(6).stripTrailing());
  }

  private static double secondsSince(long start) {
    return (System.nanoTime() - start) / 1e9;
  }
}
