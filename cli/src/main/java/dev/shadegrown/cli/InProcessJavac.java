package dev.shadegrown.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.ClassTree;
import com.sun.source.util.JavacTask;
import dev.shadegrown.processor.ShadegrownProcessor;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** javac with the processor, inside this JVM. One instance keeps its jars open between runs. */
final class InProcessJavac {
  private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
  private final StandardJavaFileManager files;
  private final List<String> options;
  private ShadegrownProcessor processor = new ShadegrownProcessor();

  InProcessJavac(List<String> options) {
    if (javac == null) {
      throw new UserError("this Java has no compiler; install a JDK, version 21 or later");
    }
    this.options = options;
    files = javac.getStandardFileManager(null, null, UTF_8);
  }

  /** Runs on any file, or javac would warn of unknown options where there is no shader. */
  @SupportedAnnotationTypes("*")
  private static final class OptionsClaim extends AbstractProcessor {
    private final Set<String> names;

    OptionsClaim(Set<String> names) {
      this.names = names;
    }

    @Override
    public Set<String> getSupportedOptions() {
      return names;
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      return false;
    }
  }

  /** Closes the jars. */
  void close() throws IOException {
    files.close();
  }

  /** Returns a task that is silent, since compiling the file reports its syntax errors. */
  JavacTask parser(InputFile file) {
    return (JavacTask)
        javac.getTask(Writer.nullWriter(), files, null, List.of("-proc:none"), null, List.of(file));
  }

  /** Compiles into a folder, and prints the diagnostics as javac does. */
  void compile(List<Outline> sources, Path output) throws IOException {
    if (!succeeds(sources, output, null)) {
      sources.forEach(InProcessJavac::explainNesting);
      throw new CompileFailure();
    }
  }

  /** Compiles into a folder, with the diagnostics in {@code log}, or else on standard error. */
  boolean succeeds(List<Outline> sources, Path output, @Nullable Writer log) throws IOException {
    return task(sources, output, log, null).call();
  }

  /** Returns a compile that has not started, which tells {@code listener} its diagnostics. */
  JavacTask task(
      List<Outline> sources,
      Path output,
      @Nullable Writer log,
      @Nullable DiagnosticListener<JavaFileObject> listener)
      throws IOException {
    if (Files.isRegularFile(output)) {
      throw new UserError(output + " is a file; name a folder for the output");
    }
    List<String> arguments = new ArrayList<>(List.of("-g", "-implicit:none"));
    arguments.addAll(List.of("-d", Files.createDirectories(output).toString()));
    arguments.addAll(options);
    List<InputFile> units = sources.stream().map(Outline::compilable).toList();
    JavaCompiler.CompilationTask task;
    try {
      task = javac.getTask(log, files, listener, arguments, null, units);
    } catch (IllegalArgumentException badOption) {
      throw new UserError(String.valueOf(badOption.getMessage()));
    }
    processor = new ShadegrownProcessor();
    task.setProcessors(List.of(new OptionsClaim(processor.getSupportedOptions()), processor));
    return (JavacTask) task;
  }

  /** Returns the WGSL files that the sources of the last task named. */
  List<Path> wgslFiles() {
    return processor.wgslFiles();
  }

  /** The types of a compact source file look top-level, but their binders are named as nested. */
  private static void explainNesting(Outline source) {
    for (ClassTree outer : source.implicitClass().stream().toList()) {
      for (ClassTree type : source.types().values()) {
        String binder = type.getSimpleName() + "Gpu";
        if (source.mentions().contains(binder)) {
          System.err.printf(
              "Note: the types of a compact source file are nested, so write %s_%s for %s%n",
              outer.getSimpleName(), binder, binder);
        }
      }
    }
  }
}
