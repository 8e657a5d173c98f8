package dev.shadegrown.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "compile",
    description = "Write each shader's WGSL, GLSL, JSON and generated Java beside its class.")
final class CompileCommand implements Callable<Integer> {
  @Mixin private Inputs inputs = new Inputs();

  @Option(names = "--layouts", description = "Print each buffer's layout, with its padding.")
  private boolean layouts;

  @Option(names = "--schedules", description = "Print each entry's schedules, or why it has none.")
  private boolean schedules;

  @Option(
      names = "--glsl",
      paramLabel = "DIALECT",
      description = "The GLSL to write: es (the default), es300, es310, desktop, 330, 430 or none.")
  private @Nullable String dialect;

  @Option(
      names = "--no-version-line",
      description = "Leave #version out, for engines that add their own.")
  private boolean noVersionLine;

  @Override
  public Integer call() throws IOException {
    List<String> options = new ArrayList<>();
    if (layouts) {
      options.add("-Ashadegrown.layouts");
    }
    if (schedules) {
      options.add("-Ashadegrown.schedules");
    }
    if (dialect != null) {
      options.add("-Ashadegrown.glsl=" + dialect);
    }
    if (noVersionLine) {
      options.add("-Ashadegrown.glslVersionLine=false");
    }
    Inputs.SourceSet sources = inputs.read(options);
    Path directory = inputs.directory();
    if (directory != null) {
      sources.compileTo(directory);
      return 0;
    }
    try (TemporaryFolder discarded = TemporaryFolder.create()) {
      sources.compileTo(discarded.path());
    }
    System.out.println("No errors. Add -d DIR to keep what is generated.");
    return 0;
  }
}
