package dev.shadegrown.cli;

import dev.shadegrown.setup.Cache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "export", description = "Write the shaders as modules for a web page.")
final class ExportCommand implements Callable<Integer> {
  @Mixin private Inputs inputs = new Inputs();

  @Override
  public Integer call() throws IOException {
    Path classes = Files.createTempDirectory("shadegrown");
    try {
      inputs.compile(
          classes, List.of("-Ashadegrown.export=" + inputs.directory().toAbsolutePath()));
    } finally {
      Cache.delete(classes);
    }
    return 0;
  }
}
