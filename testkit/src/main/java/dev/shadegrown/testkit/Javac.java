package dev.shadegrown.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles source text with the processor, inside the test's JVM. */
public final class Javac {
  /**
   * The usual imports, on one line with no line break, so that putting it before a source keeps the
   * line numbers.
   */
  public static final String IMPORTS =
      "import dev.shadegrown.*; import static dev.shadegrown.Builtins.*; import java.util.*;"
          + " import java.util.concurrent.atomic.*; ";

  private static final Pattern NOT_CODE =
      Pattern.compile("(?s)/\\*.*?\\*/|//[^\n]*|\"\"\".*?\"\"\"|\"[^\"\n]*\"");
  private static final Pattern PACKAGE = Pattern.compile("(?U)\\bpackage\\s+([\\w.$]+)\\s*;");
  private static final Pattern TYPE_OR_BRACE =
      Pattern.compile(
          "(?U)[{}]|(\\bpublic\\s[\\w\\s@-]*?)?(?<![.\\w])(?:class|record|interface|enum)\\s+([\\w$]+)");

  private final List<String> options = new ArrayList<>();
  private final Map<String, String> sources = new LinkedHashMap<>();
  private String classPath = testClassPath();
  private List<Processor> processors = List.of(processor());

  /** Starts a compilation against the test's own class path. */
  public Javac() {}

  /** Compiles whole source files; see {@link #source(String)}. */
  public static Compiled compile(String... sources) {
    Javac javac = new Javac();
    Stream.of(sources).forEach(javac::source);
    return javac.run();
  }

  /** Adds a whole source file, named for its package and its public, or else first, type. */
  public Javac source(String text) {
    return source(pathOf(text), text);
  }

  /** Adds a source file with a path of its own, such as {@code a/B.java}, or a file beside them. */
  public Javac source(String path, String text) {
    if (sources.put(path, text) != null) {
      throw new IllegalArgumentException("Two sources are named " + path);
    }
    return this;
  }

  /** Adds options of javac, such as {@code -Ashadegrown.minify=true}. */
  public Javac options(String... added) {
    options.addAll(List.of(added));
    return this;
  }

  /** Puts a jar or a folder at the front of the class path. */
  public Javac library(Path entry) {
    classPath = entry + File.pathSeparator + classPath;
    return this;
  }

  /** Runs these processors, in this order, in place of Shadegrown's. */
  public Javac processors(List<Processor> given) {
    processors = given;
    return this;
  }

  /** Runs javac. A compile error is a result, not an exception. */
  public Compiled run() {
    Path root = Scratch.folder();
    List<Path> files = new ArrayList<>();
    sources.forEach((path, text) -> files.add(Scratch.write(root.resolve("src/" + path), text)));
    files.removeIf(file -> !file.toString().endsWith(".java"));
    Path output = Scratch.unchecked(() -> Files.createDirectory(root.resolve("out")));
    List<String> arguments = new ArrayList<>(List.of("-d", output.toString(), "-cp", classPath));
    arguments.addAll(options);
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> log = new DiagnosticCollector<>();
    return Scratch.unchecked(
        () -> {
          try (StandardJavaFileManager manager =
              compiler.getStandardFileManager(log, null, UTF_8)) {
            JavaCompiler.CompilationTask task =
                compiler.getTask(
                    null,
                    manager,
                    log,
                    arguments,
                    null,
                    manager.getJavaFileObjectsFromPaths(files));
            task.setProcessors(processors);
            task.call();
            return new Compiled(output, classPath, log.getDiagnostics());
          }
        });
  }

  /** Compiles whole source files in memory, for compile-testing's assertions on diagnostics. */
  public static Compilation diagnose(String... sources) {
    Javac javac = new Javac();
    Stream.of(sources).forEach(javac::source);
    return javac.compileInMemory();
  }

  /** Runs javac in memory, for compile-testing's assertions on diagnostics. */
  public Compilation compileInMemory() {
    return Compiler.javac()
        .withProcessors(processors)
        .withOptions(options)
        .withClasspath(Stream.of(classPath.split(File.pathSeparator)).map(File::new).toList())
        .compile(
            sources.entrySet().stream().map(file -> file(file.getKey(), file.getValue())).toList());
  }

  /** Returns the file that {@link #diagnose} makes of a source, for {@code inFile}. */
  public static JavaFileObject file(String text) {
    return file(pathOf(text), text);
  }

  private static JavaFileObject file(String path, String text) {
    return JavaFileObjects.forSourceString(
        path.replaceFirst("\\.java$", "").replace('/', '.'), text);
  }

  static String testClassPath() {
    return System.getProperty("java.class.path");
  }

  private static Processor processor() {
    return ServiceLoader.load(Processor.class).stream()
        .filter(provider -> provider.type().getName().startsWith("dev.shadegrown.processor."))
        .findFirst()
        .orElseThrow(() -> new AssertionError("The processor is not on the class path"))
        .get();
  }

  private static String pathOf(String source) {
    String code = NOT_CODE.matcher(source).replaceAll(" ");
    String name = null;
    int depth = 0;
    for (Matcher token = TYPE_OR_BRACE.matcher(code); token.find(); ) {
      if (token.group(2) == null) {
        depth += token.group().equals("{") ? 1 : -1;
      } else if (depth == 0 && (name == null || token.group(1) != null)) {
        name = token.group(2);
      }
    }
    if (name == null) {
      throw new IllegalArgumentException("No type is declared in:\n" + source);
    }
    Matcher folder = PACKAGE.matcher(code);
    return (folder.find() ? folder.group(1).replace('.', '/') + "/" : "") + name + ".java";
  }
}
