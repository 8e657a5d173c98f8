package dev.shadegrown.cli;

import dev.shadegrown.setup.Cache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "export", description = "Write the shaders as modules for a web page.")
final class ExportCommand implements Callable<Integer> {
  @Mixin private Inputs inputs = new Inputs();

  @Option(names = "--minify", description = "Make the shaders as small as possible.")
  private boolean minify;

  @Override
  public Integer call() throws IOException {
    List<String> options = new ArrayList<>();
    options.add("-Ashadegrown.export=" + inputs.directory().toAbsolutePath());
    if (minify) {
      options.add("-Ashadegrown.minify=true");
    }
    Path classes = Files.createTempDirectory("shadegrown");
    try {
      inputs.compile(classes, options);
    } finally {
      Cache.delete(classes);
    }
    return 0;
  }
}
