package dev.shadegrown.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "export", description = "Write the shaders as modules for a web page.")
final class ExportCommand implements Callable<Integer> {
  @Mixin private Inputs inputs = new Inputs();

  @Override
  public Integer call() throws IOException {
    try (TemporaryFolder classes = TemporaryFolder.create()) {
      inputs.compile(
          classes.path(), List.of("-Ashadegrown.export=" + inputs.directory().toAbsolutePath()));
      try (Stream<Path> written = Files.walk(classes.path())) {
        if (written.noneMatch(file -> file.toString().endsWith(".wgsl"))) {
          throw new UserError("there is no @Shader to export in these files");
        }
      }
    }
    return 0;
  }
}
