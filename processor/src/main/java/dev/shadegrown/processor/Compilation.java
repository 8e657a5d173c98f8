package dev.shadegrown.processor;

import com.palantir.javapoet.JavaFile;
import dev.shadegrown.BindGroup;
import dev.shadegrown.Shader;
import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.diagnostic.Unresolved;
import dev.shadegrown.processor.emit.java.CodecCatalog;
import dev.shadegrown.processor.emit.web.WebExport;
import dev.shadegrown.processor.front.source.Reporter;
import dev.shadegrown.processor.front.source.SourceTag;
import dev.shadegrown.processor.front.source.Sources;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.print.Style;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.Messager;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic.Kind;
import org.jspecify.annotations.Nullable;

/**
 * One run of the compiler, over all its rounds. Errors wait for the last round, since an earlier
 * one would stop other processors from generating what a shader may need.
 */
final class Compilation {
  private final ProcessingEnvironment environment;
  private final Options options;
  private final Sources sources;
  private final CodecCatalog codecs = new CodecCatalog();
  private final @Nullable WebExport export;

  // Only the names of these are read after their round, which is all that compilers keep valid.
  private final Set<TypeElement> pending = new LinkedHashSet<>();
  private final Map<TypeElement, List<Diagnostic>> found = new LinkedHashMap<>();

  Compilation(ProcessingEnvironment environment) {
    this.environment = environment;
    options =
        Options.of(
            environment.getOptions(),
            problem -> environment.getMessager().printMessage(Kind.ERROR, problem));
    sources = new Sources(environment);
    String folder = options.export();
    export = folder == null ? null : new WebExport(folder, options.style() == Style.MINIFIED);
  }

  void round(RoundEnvironment round) {
    if (round.processingOver()) {
      Reporter reporter = new Reporter(sources);
      found.forEach((type, all) -> all.forEach(one -> reporter.print(one, type)));
      if (export != null
          && !round.errorRaised()
          && found.values().stream().flatMap(List::stream).noneMatch(Diagnostic::error)) {
        write(export);
      }
      return;
    }
    sources.add(round.getRootElements());
    sources.carriers(round.getRootElements()).forEach(this::writeCarrier);
    ElementFilter.typesIn(round.getRootElements()).forEach(this::collect);
    if (pending.isEmpty()) {
      return;
    }
    List<TypeElement> types = List.copyOf(pending);
    pending.clear();
    try (Workspace workspace = sources.open(types)) {
      types.forEach(type -> compile(workspace, type));
    } catch (IOException | RuntimeException e) {
      fail(types.get(0), internal(e, Span.NONE));
    }
  }

  private void write(WebExport export) {
    Messager messager = environment.getMessager();
    try {
      export.write(this::isShader, note -> messager.printMessage(Kind.NOTE, note));
    } catch (IOException e) {
      messager.printMessage(
          Kind.ERROR, "[output] the web export cannot be written: " + e.getMessage());
    }
  }

  private boolean isShader(String canonicalName) {
    TypeElement type = environment.getElementUtils().getTypeElement(canonicalName);
    return type != null && type.getAnnotation(Shader.class) != null;
  }

  private void collect(TypeElement type) {
    if (type.getAnnotation(Shader.class) != null || type.getAnnotation(BindGroup.class) != null) {
      if (sources.has(type)) {
        pending.add(type);
      } else {
        String message =
            "the compiler gave no source for " + type + "; compile it from its .java file";
        fail(type, new Diagnostic(true, SourceTag.CLASS_FILE_ONLY, Span.NONE, message, List.of()));
      }
    }
    ElementFilter.typesIn(type.getEnclosedElements()).forEach(this::collect);
  }

  private void writeCarrier(TypeElement library, JavaFile carrier) {
    try {
      new Output(environment, library).source(carrier);
    } catch (IOException e) {
      fail(library, unwritable(e, Span.NONE));
    }
  }

  private void compile(Workspace workspace, TypeElement type) {
    Diagnostics diagnostics = new Diagnostics();
    List<Diagnostic> failures = new ArrayList<>();
    Span span = Span.NONE;
    try {
      TypeElement own = workspace.counterpart(type);
      span = workspace.span(own);
      new Pipeline(
              options,
              codecs,
              export,
              sources,
              workspace,
              diagnostics,
              new Output(environment, type))
          .run(own);
    } catch (Unresolved e) {
      if (workspace.mendable(e.span())) {
        pending.add(type);
      }
      failures.addAll(workspace.explain(e.span()));
    } catch (IOException e) {
      failures.add(unwritable(e, span));
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
      // After an error, a failure is most likely its consequence.
      if (diagnostics.errorCount() == 0 || options.trace()) {
        List<Diagnostic> flow = workspace.flowErrors();
        failures.addAll(flow.isEmpty() ? List.of(internal(e, span)) : flow);
      }
    }
    List<Diagnostic> all = new ArrayList<>(workspace.takeLibraryErrors(span));
    if (all.isEmpty()) {
      all.addAll(diagnostics.all());
      all.addAll(failures);
    }
    found.put(type, all);
    if (!pending.contains(type) && all.stream().anyMatch(Diagnostic::error)) {
      new Output(environment, type).standIns();
    }
  }

  private void fail(TypeElement type, Diagnostic diagnostic) {
    found.computeIfAbsent(type, key -> new ArrayList<>()).add(diagnostic);
  }

  private static Diagnostic unwritable(IOException e, Span span) {
    String message =
        "a generated file cannot be written ("
            + e.getMessage()
            + "); if a class has its name, rename one of them";
    return new Diagnostic(true, BuildTag.OUTPUT, span, message, List.of());
  }

  private Diagnostic internal(Throwable failure, Span span) {
    StringWriter text = new StringWriter();
    text.write(
        "Shadegrown failed on this class, which is its own fault; please report it, with the"
            + " source: ");
    if (options.trace()) {
      failure.printStackTrace(new PrintWriter(text, true));
    } else {
      text.write(
          Objects.requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName()));
      Stream.of(failure.getStackTrace())
          .filter(frame -> frame.getClassName().startsWith("dev.shadegrown."))
          .findFirst()
          .ifPresent(
              frame ->
                  text.write(
                      " (in " + frame.getFileName() + ", line " + frame.getLineNumber() + ")"));
    }
    return new Diagnostic(true, BuildTag.INTERNAL, span, text.toString(), List.of());
  }
}
