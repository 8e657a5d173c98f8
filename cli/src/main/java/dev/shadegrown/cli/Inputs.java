package dev.shadegrown.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The files and the output folder of {@code compile} and {@code export}. */
final class Inputs {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE.java",
      description = "Source files, or folders to search for them.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = {"-d", "--directory"},
      paramLabel = "DIR",
      description =
          "The folder to write to, which is made if need be. Without it, compile only checks.")
  private @Nullable Path directory;

  @Option(names = "--minify", description = "Make the shaders as small as possible.")
  private boolean minify;

  @Mixin private CompilerOptions options = new CompilerOptions();

  /** The sources, read and ready to compile. */
  record SourceSet(InProcessJavac compiler, List<Outline> sources) {
    void compileTo(Path output) throws IOException {
      compiler.compile(sources, output);
    }
  }

  @Nullable Path directory() {
    return directory;
  }

  SourceSet read(List<String> moreOptions) throws IOException {
    List<Path> files = new ArrayList<>();
    for (Path path : paths) {
      files.addAll(Files.isDirectory(path) ? sourcesUnder(path) : List.of(path));
    }
    List<String> arguments = new ArrayList<>(options.javacArguments());
    arguments.addAll(moreOptions);
    if (minify) {
      arguments.add("-Ashadegrown.minify=true");
    }
    InProcessJavac compiler = new InProcessJavac(arguments);
    List<Outline> sources =
        SourceTree.closure(files, compiler).stream()
            .filter(source -> !SourceTree.isGenerated(source))
            .toList();
    if (sources.isEmpty()) {
      throw new UserError("there is no source file to compile in " + paths);
    }
    return new SourceSet(compiler, sources);
  }

  private static List<Path> sourcesUnder(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(file -> file.toString().endsWith(".java")).sorted().toList();
    }
  }
}
