package dev.shadegrown.processor;

import com.google.auto.service.AutoService;
import dev.shadegrown.processor.front.source.LocalShaders;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic.Kind;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Compiles {@code @Shader} classes to WGSL, GLSL, reflection, codecs and binders. */
@AutoService(Processor.class)
public final class ShadegrownProcessor extends AbstractProcessor {
  private @Nullable Compilation compilation;

  /** For the service loader. */
  public ShadegrownProcessor() {}

  @Override
  public synchronized void init(ProcessingEnvironment environment) {
    super.init(environment);
    if (ToolProvider.getSystemJavaCompiler() != null) {
      LocalShaders.watch(environment);
    }
  }

  /** Returns the WGSL files that the compiled classes name, for tools that watch or cache them. */
  public List<Path> wgslFiles() {
    return compilation == null ? List.of() : List.copyOf(compilation.wgslFiles);
  }

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of("dev.shadegrown.*");
  }

  @Override
  public Set<String> getSupportedOptions() {
    return Options.NAMES;
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations") // Else -Xlint:all warns in every user's build.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    if (compilation == null && ToolProvider.getSystemJavaCompiler() == null) {
      processingEnv
          .getMessager()
          .printMessage(
              Kind.ERROR,
              "Shadegrown reads shaders with javac; run this build on a JDK, not a JRE");
      return true;
    }
    if (compilation == null) {
      compilation = new Compilation(processingEnv);
    }
    compilation.round(round);
    return true;
  }
}
