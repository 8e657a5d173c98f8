package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.toSet;

import dev.shadegrown.runtime.Adapter;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Scratch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Builds the Spark example against the installed jars, and runs it on a JDK 21. */
@Tag("tools")
class SparkTest {
  private static final Path PROJECT = Scratch.folder();
  private static final Adapter ADAPTER = Gpu.adapters().getFirst();

  /** Of a call at 100 on a stock at 100, by the formula of Black and Scholes. */
  private static final double AT_THE_MONEY = 11.348;

  @BeforeAll
  static void build() {
    Path example = Manual.ROOT.resolve("examples/spark");
    for (Path file : Scratch.filesUnder(example)) {
      if (!file.startsWith(example.resolve("target"))) {
        Scratch.write(PROJECT.resolve(example.relativize(file)), Manual.read(file));
      }
    }
    Installation.get().maven(PROJECT, "package");
  }

  @Test
  void tasksUseTheGpuThatSparkAssigned() {
    checkJob(shell("sh run PricingJob 40000 " + ADAPTER.id()), ADAPTER.name());
  }

  @Test
  void withNoAssignmentTasksTakeWhatThereIs() {
    boolean software = ADAPTER.type() == Adapter.Type.SOFTWARE;
    Command.Result job = shell(Manual.block(Demo.PAGE, "sh run").replace("mvn -q package", ""));
    checkJob(job, software ? "on the JVM" : ADAPTER.name());
  }

  @Test
  void arrowColumnsGoThroughAShader() {
    for (String id : List.of("", ADAPTER.id())) {
      String price = shell("sh run ArrowColumns " + id).out();
      assertThat(Double.parseDouble(price)).isWithin(0.01).of(AT_THE_MONEY);
    }
  }

  private static void checkJob(Command.Result job, String device) {
    assertThat(job.err()).contains("Index 1 out of bounds for length 1");
    assertThat(job.out()).contains("partition 0, attempt 1");
    List<MatchResult> tasks = find("(executor \\d+), (device \\w+), (.*)", job.out());
    assertThat(tasks).hasSize(8);
    tasks.forEach(task -> assertThat(task.group(3)).contains(device));
    assertThat(tasks.stream().map(task -> task.group(1)).collect(toSet())).hasSize(2);
    assertThat(tasks.stream().map(task -> task.group(1) + task.group(2)).collect(toSet()))
        .hasSize(2);
    List<MatchResult> totals = find("total ([\\d.]+)", job.out());
    double expected = Double.parseDouble(totals.get(1).group(1));
    assertThat(expected).isGreaterThan(40_000);
    assertThat(Double.parseDouble(totals.get(0).group(1))).isWithin(expected * 1e-5).of(expected);
  }

  private static List<MatchResult> find(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().toList();
  }

  private static Command.Result shell(String script) {
    return Command.of("sh", "-ec", script)
        .env("JAVA_HOME", Tools.jdk21())
        .in(PROJECT)
        .limit(Duration.ofMinutes(10))
        .run()
        .succeeded();
  }
}
