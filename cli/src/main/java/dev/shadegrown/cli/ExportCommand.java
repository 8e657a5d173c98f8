package dev.shadegrown.cli;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Shader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "export", description = "Write the shaders as modules for a web page.")
final class ExportCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec command;
  @Mixin private Inputs inputs = new Inputs();

  @Option(
      names = "--npm",
      paramLabel = "NAME[@VERSION]",
      description = "Make the folder an npm package, with source maps.")
  private @Nullable String npm;

  @Override
  public Integer call() throws IOException {
    Path directory = inputs.directory();
    if (directory == null) {
      throw new ParameterException(
          requireNonNull(command).commandLine(), "Missing required option: '--directory=DIR'");
    }
    List<String> options = new ArrayList<>();
    options.add("-Ashadegrown.export=" + directory.toAbsolutePath());
    if (npm != null) {
      options.add("-Ashadegrown.npm=" + npm);
    }
    Inputs.SourceSet sources = inputs.read(options);
    if (sources.sources().stream()
        .noneMatch(source -> source.mentions().contains(Shader.class.getName()))) {
      throw new UserError("there is no @Shader to export in these files");
    }
    try (TemporaryFolder classes = TemporaryFolder.create()) {
      sources.compileTo(classes.path());
    }
    return 0;
  }
}
