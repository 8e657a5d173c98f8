package dev.shadegrown.processor.front.source;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import dev.shadegrown.processor.ir.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/**
 * Writes out what Lombok adds to a file, since the private compiler runs no processor.
 *
 * <p>The build's own Lombok runs on that file alone, in a javac of its own. The user's compiler
 * could not be asked instead: it may call Lombok after us, and an IDE does not give it the files
 * that are unchanged.
 */
final class Lombok extends AbstractProcessor {
  private static final String PROCESSOR =
      "lombok.launch.AnnotationProcessorHider$AnnotationProcessor";

  private final Processor lombok;
  private final EditedText text;
  private @Nullable CompilationUnitTree unit;

  private Lombok(Processor lombok, EditedText text) {
    this.lombok = lombok;
    this.text = text;
  }

  /** Edits a file that uses Lombok. Its location tells Lombok which lombok.config applies. */
  static void expand(EditedText text, URI location) {
    Processor lombok = onProcessorPath();
    if (lombok != null) {
      new Lombok(lombok, text).run(location);
    }
  }

  private static @Nullable Processor onProcessorPath() {
    try {
      return Class.forName(PROCESSOR).asSubclass(Processor.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException absent) {
      return null;
    }
  }

  private void run(URI location) {
    JavaFileObject file =
        new SimpleJavaFileObject(URI.create("string:/Source.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public URI toUri() {
            return location;
          }

          @Override
          public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info");
          }

          @Override
          public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text.original();
          }
        };
    // Lombok goes by names alone, so it does not matter that no other class can be found.
    List<String> options =
        Lists.concat(Workspace.LANGUAGE, List.of("-proc:only", "--should-stop=ifError=PROCESS"));
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
      files.setLocation(StandardLocation.CLASS_PATH, List.of());
      JavacTask task =
          (JavacTask)
              javac.getTask(Writer.nullWriter(), files, error -> {}, options, null, List.of(file));
      task.setProcessors(List.of(this));
      unit = task.parse().iterator().next();
      task.analyze();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public synchronized void init(ProcessingEnvironment environment) {
    super.init(environment);
    lombok.init(environment);
  }

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of("*");
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  /** Only the first round counts: Lombok's later ones need types. */
  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    if (unit != null) {
      LombokChanges changes =
          new LombokChanges(unit, Trees.instance(processingEnv).getSourcePositions(), text);
      unit = null;
      lombok.process(annotations, round);
      changes.write();
    }
    return false;
  }
}
