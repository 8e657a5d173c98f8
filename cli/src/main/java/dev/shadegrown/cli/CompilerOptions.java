package dev.shadegrown.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options of every command that compiles. */
final class CompilerOptions {
  @Option(
      names = {"-cp", "-classpath", "--class-path"},
      paramLabel = "PATH",
      description = "More jars and folders of classes, such as shader libraries.")
  private List<String> libraries = new ArrayList<>();

  @Option(
      names = "-A",
      paramLabel = "KEY[=VALUE]",
      description = "An option of the processor, as javac takes it.")
  private List<String> processorOptions = new ArrayList<>();

  /** Returns the user's entries of the class path. */
  List<Path> libraries() {
    return libraries.stream()
        .flatMap(path -> Stream.of(path.split(File.pathSeparator)))
        .flatMap(CompilerOptions::expand)
        .toList();
  }

  /** Expands {@code lib/*}, which javac's own launcher would do but its API does not. */
  private static Stream<Path> expand(String entry) {
    File[] files = entry.endsWith("*") ? new File(entry.replace('*', '.')).listFiles() : null;
    return files == null
        ? Stream.of(Path.of(entry))
        : Stream.of(files)
            .filter(file -> file.getName().endsWith(".jar"))
            .sorted()
            .map(File::toPath);
  }

  List<String> javacArguments() {
    return javacArguments(libraries());
  }

  List<String> javacArguments(List<Path> classPath) {
    List<String> arguments = new ArrayList<>(List.of("-cp", ChildJvm.classPath(classPath)));
    processorOptions.forEach(option -> arguments.add("-A" + option));

    return arguments;
  }
}
