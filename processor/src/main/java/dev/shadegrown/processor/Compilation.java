package dev.shadegrown.processor;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.JavaFile;
import com.sun.source.tree.Tree;
import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.front.body.HostCode;
import dev.shadegrown.processor.front.body.WrittenCode;
import dev.shadegrown.processor.front.source.Annotations;
import dev.shadegrown.processor.front.source.ClassLocation;
import dev.shadegrown.processor.front.source.LibraryCode;
import dev.shadegrown.processor.front.source.Reporter;
import dev.shadegrown.processor.front.source.SourceTag;
import dev.shadegrown.processor.front.source.Sources;
import dev.shadegrown.processor.ir.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.annotation.processing.Messager;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic.Kind;

/**
 * One run of the compiler, over all its rounds. Errors wait for the last round, since an earlier
 * one would stop other processors from generating what a shader may need.
 */
final class Compilation {
  /** Every stage recurses over the code, up to the front end's limit on nesting. */
  private static final long STACK_BYTES = 512L << 20;

  /** The one thread of the front end cannot feed more. */
  private static final int MOST_WORKERS = 4;

  private static final List<String> SHADER_CODE = List.of("Shader", "BindGroup", "ShaderLibrary");

  private final ProcessingEnvironment environment;
  private final Options options;
  private final Sources sources;
  private final Emitter emitter;

  /** Those that its classes name. */
  final Set<Path> wgslFiles = new LinkedHashSet<>();

  // Only the names of these are read after their round, which is all that compilers keep valid.
  private final Set<TypeElement> pending = new LinkedHashSet<>();
  private final List<TypeElement> withWgsl = new ArrayList<>();
  private final Map<TypeElement, List<Diagnostic>> found = new LinkedHashMap<>();

  Compilation(ProcessingEnvironment environment) {
    this.environment = environment;
    options =
        Options.of(
            environment.getOptions(),
            problem -> environment.getMessager().printMessage(Kind.ERROR, problem));
    sources = new Sources(environment);
    emitter = new Emitter(options, sources, wgslFiles);
  }

  /** A thread with a stack deep enough for any stage. */
  static Thread thread(Runnable work) {
    return new Thread(null, work, "shadegrown", STACK_BYTES);
  }

  void round(RoundEnvironment round) {
    sources.thread().startRound();
    if (round.processingOver()) {
      finish(round.errorRaised());
      return;
    }
    sources.add(round.getRootElements());
    ElementFilter.typesIn(round.getRootElements()).forEach(this::collect);
    List<TypeElement> libraries = sources.libraries(round.getRootElements());
    if (!pending.isEmpty() || !libraries.isEmpty() || !withWgsl.isEmpty()) {
      compile(List.copyOf(pending), libraries);
      withWgsl.clear();
    }
  }

  private void collect(TypeElement type) {
    wgslFiles.addAll(sources.wgslFiles(type));
    if (WrittenCode.isIn(type) && sources.has(type)) {
      withWgsl.add(type);
    }
    if (Annotations.isKotlin(type)) {
      if (Lists.any(SHADER_CODE, annotation -> Annotations.has(type, annotation))) {
        String message =
            type.getSimpleName()
                + " is Kotlin, and shader code is read from Java source; write it in Java";
        add(type, new Diagnostic(true, SourceTag.KOTLIN, Span.NONE, message, List.of()));
      }
    } else if (Annotations.has(type, "Shader") || Annotations.has(type, "BindGroup")) {
      if (sources.has(type)) {
        pending.add(type);
      } else {
        String message =
            "the compiler gave no source for " + type + "; compile it from its .java file";
        add(type, new Diagnostic(true, SourceTag.CLASS_FILE_ONLY, Span.NONE, message, List.of()));
      }
    } else if (type.getModifiers().contains(Modifier.FINAL)) {
      // Any other class may be a shader's base.
      ElementFilter.methodsIn(type.getEnclosedElements()).stream()
          .filter(Compilation::isEntry)
          .findFirst()
          .map(
              entry ->
                  entry.getSimpleName()
                      + " is an entry, but "
                      + type.getSimpleName()
                      + " is not a shader, so nothing is generated; add @Shader")
          .ifPresent(
              text ->
                  add(
                      type,
                      new Diagnostic(true, BuildTag.NOT_A_SHADER, Span.NONE, text, List.of())));
    }
    ElementFilter.typesIn(type.getEnclosedElements()).forEach(this::collect);
  }

  private static boolean isEntry(Element method) {
    return Lists.any(
        List.of("ComputeEntry", "VertexEntry", "FragmentEntry"),
        annotation -> Annotations.has(method, annotation));
  }

  /** The front end and workers compile, while this thread writes the results in source order. */
  private void compile(List<TypeElement> types, List<TypeElement> libraries) {
    List<TypeElement> all = new ArrayList<>(types);
    all.addAll(libraries);
    all.addAll(withWgsl);
    // A worker for every core would starve the JIT, and leave them all interpreting.
    int spare = Runtime.getRuntime().availableProcessors() - 1;
    int threads = Math.max(1, Math.min(MOST_WORKERS, spare));
    ExecutorService workers = Executors.newFixedThreadPool(threads, Compilation::thread);
    List<ClassLocation> locations = Lists.map(all, sources::locate);
    try (FrontEndThread frontEnd = new FrontEndThread(sources, locations)) {
      Deque<ShaderTask> tasks = new ArrayDeque<>();
      for (TypeElement type : types) {
        Output output = new Output(environment, type);
        tasks.add(new ShaderTask(frontEnd, locations.get(tasks.size()), options, emitter, output));
        tasks.getLast().start(workers);
      }
      Set<Tree> reached = new HashSet<>();
      for (TypeElement type : types) {
        finish(type, tasks.getFirst());
        tasks.remove().reached().forEach(path -> reached.add(path.getLeaf()));
      }
      for (int i = types.size(); i < all.size(); i++) {
        if (i < types.size() + libraries.size()) {
          store(all.get(i), locations.get(i), frontEnd);
        } else {
          checkWgsl(all.get(i), locations.get(i), frontEnd, reached);
        }
      }
    } catch (IOException | RuntimeException e) {
      pending.clear();
      add(all.get(0), BuildTag.internal(e, Span.NONE, options.trace()));
    } finally {
      workers.shutdown();
    }
  }

  private void store(TypeElement library, ClassLocation location, FrontEndThread frontEnd) {
    JavaFile stored =
        frontEnd.await(
            frontEnd.submit(
                workspace ->
                    LibraryCode.store(
                        workspace, workspace.element(location), new HostCode(workspace))));
    try {
      new Output(environment, library).source(stored);
    } catch (IOException e) {
      add(library, BuildTag.unwritable(e, Span.NONE));
    }
  }

  private void checkWgsl(
      TypeElement type, ClassLocation location, FrontEndThread frontEnd, Set<Tree> reached) {
    frontEnd
        .await(
            frontEnd.submit(
                workspace -> WrittenCode.check(workspace, workspace.element(location), reached)))
        .forEach(diagnostic -> add(type, diagnostic));
  }

  private void finish(TypeElement type, ShaderTask task) {
    List<Diagnostic> all = task.finish();
    found.put(type, new ArrayList<>(all));
    if (!task.deferred()) {
      pending.remove(type);
      if (Lists.any(all, Diagnostic::error)) {
        new Output(environment, type).placeholders();
      }
    }
  }

  private void finish(boolean errorRaised) {
    tellMaven();
    Reporter reporter = new Reporter(sources);
    found.forEach((type, all) -> all.forEach(one -> reporter.print(one, type)));
    if (Lists.any(found.values(), all -> Lists.any(all, Diagnostic::error))) {
      return;
    }
    if (errorRaised) {
      emitter.userClasses().forEach(this::explainIfAuxiliary);
      return;
    }
    Messager messager = environment.getMessager();
    try {
      emitter.finish(this::isShader, note -> messager.printMessage(Kind.NOTE, note));
    } catch (IOException e) {
      messager.printMessage(
          Kind.ERROR, "[output] the web export cannot be written: " + e.getMessage());
    }
  }

  private void tellMaven() {
    Path inClasses =
        wgslFiles.isEmpty() || options.wgslWatched() ? null : Output.path(environment, "", "any");
    try {
      if (inClasses != null) {
        MavenInputs.add(requireNonNull(inClasses.getParent()), wgslFiles);
      }
    } catch (IOException e) {
      environment
          .getMessager()
          .printMessage(Kind.WARNING, "[output] Maven will not see a change of WGSL alone: " + e);
    }
  }

  /**
   * Javac checks signatures for this lint before it heeds SuppressWarnings, and a processor cannot
   * see that the lint is on: only that something, such as -Werror, has failed the build.
   */
  private void explainIfAuxiliary(String className) {
    TypeElement type = sources.auxiliary(className);
    if (type != null) {
      String text =
          "generated code must name "
              + type.getSimpleName()
              + ", which javac's auxiliaryclass lint forbids; if that failed the build, nest it in"
              + " its file's class, give it a file of its own, or pass -Xlint:-auxiliaryclass";
      environment.getMessager().printMessage(Kind.NOTE, text, type);
    }
  }

  private boolean isShader(String canonicalName) {
    TypeElement type = environment.getElementUtils().getTypeElement(canonicalName);
    return type != null && Annotations.has(type, "Shader");
  }

  private void add(TypeElement type, Diagnostic diagnostic) {
    found.computeIfAbsent(type, key -> new ArrayList<>()).add(diagnostic);
  }
}
