package dev.shadegrown.cli;

import dev.shadegrown.Shader;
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
    Inputs.SourceSet sources =
        inputs.read(List.of("-Ashadegrown.export=" + inputs.directory().toAbsolutePath()));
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
