package dev.shadegrown.cli;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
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
    }
    return 0;
  }
}
