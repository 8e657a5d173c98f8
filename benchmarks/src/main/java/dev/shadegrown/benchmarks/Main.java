package dev.shadegrown.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.Gpu;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Runs the suites that the arguments name, or all of them, and prints a Markdown table. */
public final class Main {
  private Main() {}

  /** Exits with an exception if any result is wrong. */
  public static void main(String[] arguments) throws IOException {
    Map<String, Consumer<Bench>> suites = new LinkedHashMap<>();
    suites.put("kernels", KernelSuite::run);
    suites.put("textbook", TextbookSuite::run);
    suites.put("numbers", NumberSuite::run);
    suites.put("control", ControlSuite::run);
    suites.put("programs", ProgramSuite::run);
    suites.put("host", HostSuite::run);
    suites.put("draws", DrawSuite::run);
    suites.put("embedded", EmbeddedSuite::run);
    suites.put("pieces", PieceSuite::run);
    suites.put("algorithms", AlgorithmSuite::run);
    suites.put("accumulations", AccumulationSuite::run);
    suites.put("jvm", _ -> JvmSuite.run());
    suites.put("offheap", OffHeapSuite::run);
    suites.put("peers", PeerSuite::run);
    suites.put("start", StartSuite::run);
    suites.put("features", FeatureSuite::run);
    suites.put("compile", CompileSuite::run);
    List<String> chosen = arguments.length == 0 ? List.copyOf(suites.keySet()) : List.of(arguments);
    if (!suites.keySet().containsAll(chosen)) {
      System.err.println("the suites are " + String.join(", ", suites.keySet()));
      System.exit(2);
    }
    try (Gpu gpu = Gpu.open()) {
      System.out.println(
          gpu.adapter()
              + "\n\n"
              + "| Work | Shadegrown | Baseline | Its time | Speed against it |\n"
              + "|---|--:|---|--:|--:|");
      Bench bench = new Bench(gpu, new Baseline());
      chosen.forEach(name -> requireNonNull(suites.get(name)).accept(bench));
    }
  }
}
