package dev.shadegrown.cli;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Compile a file, with the files it uses, and run its main.")
final class RunCommand implements Callable<Integer> {
  @Mixin private CompilerOptions options = new CompilerOptions();

  @Option(names = "-J", paramLabel = "OPTION", description = "An option of the JVM: -J-Xmx8g.")
  private List<String> jvmOptions = new ArrayList<>();

  @Option(
      names = "--watch",
      description = "After each save, swap edited shaders into the running program, or restart it.")
  private boolean watch;

  @Parameters(index = "0", paramLabel = "FILE.java", description = "The program.")
  private Path file = Path.of("");

  @Parameters(index = "1..*", paramLabel = "ARG", description = "The program's arguments.")
  private List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    // A shader's assert always throws on the GPU, so it should under Cpu.run too.
    List<String> all = new ArrayList<>(List.of("-ea"));
    all.addAll(jvmOptions);
    if (watch) {
      InputFile.read(file); // a wrong name is no mistake that a save could fix
      new WatchedProgram(file, options, all, arguments).run();
      return 0;
    }
    ProgramCache.Program program = new ProgramCache(file, options).program();
    List<Path> classPath = new ArrayList<>(List.of(program.classes()));
    classPath.addAll(options.libraries());
    try (Closeable _ = program.keep()) {
      return ChildJvm.run(all, classPath, program.mainClass(), arguments);
    }
  }
}
