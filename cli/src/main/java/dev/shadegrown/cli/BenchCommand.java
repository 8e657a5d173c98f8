package dev.shadegrown.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Runs the benchmarks, which the launcher script has just built. */
@Command(name = "bench", description = "Run the project's benchmarks.")
final class BenchCommand implements Callable<Integer> {
  @Parameters(paramLabel = "SUITE", description = "The suites to run; all if none is named.")
  private List<String> suites = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    String root = System.getProperty("shadegrown.root");
    if (root == null) {
      throw new UserError("the benchmarks need a checkout: run ./shadegrown bench there");
    }
    Path built = Path.of(root, "benchmarks", "target");
    List<Path> classPath = new ArrayList<>(List.of(built.resolve("classes")));
    try (Stream<Path> jars = Files.list(built.resolve("lib"))) {
      jars.sorted().forEach(classPath::add);
    }
    String headers = "-Dshadegrown.bench=" + Path.of(root, "runtime", "target", "include");
    return ChildJvm.run(List.of(headers), classPath, "dev.shadegrown.benchmarks.Main", suites);
  }
}
