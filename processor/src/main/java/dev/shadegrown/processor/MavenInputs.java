package dev.shadegrown.processor;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.stream.Stream;

/**
 * Makes Maven compile again after a WGSL file has changed. Its compiler plugin watches only Java
 * files, and cannot be set to do more. But it keeps a list of the last build's inputs, and compiles
 * the module whenever that differs from the Java files that it finds. So adding the WGSL files to
 * the list makes it compile a module that has some in every build.
 */
final class MavenInputs {
  private MavenInputs() {}

  /** Adds to the list, if the classes go into a folder of Maven's. */
  static void add(Path classes, Collection<Path> files) throws IOException {
    Path goal =
        classes
            .resolveSibling("maven-status/maven-compiler-plugin")
            .resolve(classes.endsWith("test-classes") ? "testCompile" : "compile");
    if (!Files.isDirectory(goal)) {
      return;
    }
    try (Stream<Path> executions = Files.list(goal)) {
      for (Path execution : executions.filter(Files::isDirectory).toList()) {
        Files.write(
            execution.resolve("inputFiles.lst"),
            files.stream().map(file -> file.toUri().toASCIIString()).toList(),
            CREATE,
            APPEND);
      }
    }
  }
}
