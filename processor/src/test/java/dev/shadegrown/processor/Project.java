package dev.shadegrown.processor;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shadegrown.Shader;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** A folder of sources, compiled as a build tool would. */
final class Project {
  static final String IMPORTS =
      "import dev.shadegrown.*; import static dev.shadegrown.Builtins.*; ";

  final Path sources;
  final Path classes;
  final Path generated;
  final List<Path> files = new ArrayList<>();
  final List<String> classNames = new ArrayList<>();
  private final List<Path> libraries = new ArrayList<>(List.of(api()));
  private List<Processor> processors = List.of(new ShadegrownProcessor());

  Project(Path root) throws IOException {
    sources = Files.createDirectories(root.resolve("my sources"));
    classes = Files.createDirectories(root.resolve("my classes"));
    generated = Files.createDirectories(root.resolve("generated"));
  }

  static Path api() {
    try {
      return Path.of(Shader.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new AssertionError(e);
    }
  }

  /** Adds a class such as {@code app.Main}; its package and imports go before its first line. */
  Project with(String className, String code) throws IOException {
    return with(className, code, UTF_8);
  }

  Project with(String className, String code, Charset encoding) throws IOException {
    Path file = sources.resolve(className.replace('.', '/') + ".java");
    int dot = className.lastIndexOf('.');
    String head = dot < 0 ? "" : "package " + className.substring(0, dot) + "; ";
    Files.createDirectories(file.getParent());
    Files.writeString(
        file, className.equals("module-info") ? code : head + IMPORTS + code, encoding);
    files.add(file);
    return this;
  }

  Project using(Path... entries) {
    libraries.addAll(List.of(entries));
    return this;
  }

  Project processedBy(Processor... all) {
    processors = List.of(all);
    return this;
  }

  String path() {
    return libraries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  /** Runs javac and returns all that it printed. */
  String compile(String... options) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-d", classes.toString(), "-s", generated.toString()));
    arguments.addAll(
        List.of(Files.exists(sources.resolve("module-info.java")) ? "-p" : "-cp", path()));
    arguments.addAll(List.of(options));
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    StringWriter printed = new StringWriter();
    try (StandardJavaFileManager manager = javac.getStandardFileManager(null, Locale.ROOT, null)) {
      JavaCompiler.CompilationTask task =
          javac.getTask(
              printed,
              manager,
              null,
              arguments,
              classNames,
              manager.getJavaFileObjectsFromPaths(files));
      task.setProcessors(processors);
      task.setLocale(Locale.ROOT);
      task.call();
    }
    return printed.toString().replace(sources + File.separator, "").replace("\r\n", "\n");
  }

  /** Compiles, and demands that javac has nothing to say, however strict. */
  Project build(String... options) throws IOException {
    String[] strict =
        Stream.concat(Stream.of("-Xlint:all"), Stream.of(options)).toArray(String[]::new);
    assertThat(compile(strict)).isEmpty();
    return this;
  }

  Path jar() {
    Path jar = classes.resolveSibling("my library.jar");
    int exit =
        java.util.spi.ToolProvider.findFirst("jar")
            .orElseThrow()
            .run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), ".");
    assertThat(exit).isEqualTo(0);
    return jar;
  }

  String read(String path) throws IOException {
    return Files.readString((path.endsWith(".java") ? generated : classes).resolve(path));
  }

  /** A shader named {@code S} that stores one expression of {@code i}, which is on line 3. */
  static String shader(String value) {
    return "@Shader record S(int[] out) {\n  @ComputeEntry void run(@Index int i) {\n    out[i] = "
        + value
        + ";\n  }\n}\n";
  }
}
