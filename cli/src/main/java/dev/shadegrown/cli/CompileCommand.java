package dev.shadegrown.cli;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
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

  @Override
  public Integer call() throws IOException {
    inputs.compile(inputs.directory(), layouts ? List.of("-Ashadegrown.layouts") : List.of());
    return 0;
  }
}
