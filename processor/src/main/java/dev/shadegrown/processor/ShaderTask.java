package dev.shadegrown.processor;

import com.sun.source.util.TreePath;
import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.diagnostic.Unresolved;
import dev.shadegrown.processor.emit.binder.Binders;
import dev.shadegrown.processor.emit.web.InputHints;
import dev.shadegrown.processor.emit.web.ShaderSummary;
import dev.shadegrown.processor.front.body.HostCode;
import dev.shadegrown.processor.front.body.Translator;
import dev.shadegrown.processor.front.declaration.DeclarationTag;
import dev.shadegrown.processor.front.declaration.ShaderReader;
import dev.shadegrown.processor.front.declaration.TypeReader;
import dev.shadegrown.processor.front.declaration.WgslReader;
import dev.shadegrown.processor.front.source.Annotations;
import dev.shadegrown.processor.front.source.ClassLocation;
import dev.shadegrown.processor.front.source.Libraries;
import dev.shadegrown.processor.front.source.ReachableCode;
import dev.shadegrown.processor.front.source.SourceDigests;
import dev.shadegrown.processor.front.source.SourceExcerpt;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.processor.layout.InterfaceBuilder;
import dev.shadegrown.processor.layout.wgsl.WgslInterface;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** One shader or shared group in one round. Whatever goes wrong with it becomes a diagnostic. */
final class ShaderTask {
  private interface Step {
    void run() throws IOException;
  }

  /** What the front end has read, and the rest of its compilation. */
  private record Code(Program program, Supplier<Pipeline.@Nullable Result> laterStages) {}

  private final FrontEndThread frontEnd;
  private final ClassLocation location;
  private final boolean hasRuntime;
  private final Options options;
  private final Emitter emitter;
  private final Output output;
  private final Diagnostics diagnostics = new Diagnostics();
  private final List<Diagnostic> failures = new ArrayList<>();
  private Span span = Span.NONE;
  private CompletableFuture<Libraries> reading = CompletableFuture.completedFuture(Libraries.NONE);
  private Step write = () -> {};
  private List<TreePath> reached = List.of();
  private boolean deferred;

  ShaderTask(
      FrontEndThread frontEnd,
      ClassLocation location,
      Options options,
      Emitter emitter,
      Output output) {
    this.frontEnd = frontEnd;
    this.location = location;
    hasRuntime = output.sees(Binders.RUNTIME_CLASS);
    this.options = options;
    this.emitter = emitter;
    this.output = output;
  }

  /** Starts the front end, which hands a shader's other stages to {@code workers}. */
  void start(Executor workers) {
    reading =
        frontEnd.submit(
            workspace -> {
              try {
                try {
                  read(workspace, workers);
                } finally {
                  reached = workspace.takeReached();
                }
              } catch (Unresolved e) {
                deferred = workspace.awaitsClass(e.span());
                failures.addAll(workspace.explain(e.span()));
              } catch (IOException
                  | RuntimeException
                  | StackOverflowError
                  | AssertionError
                  | LinkageError e) {
                failures.addAll(explain(e, workspace));
              }
              return workspace.takeLibraries();
            });
  }

  /** Writes the outputs, or returns the errors. */
  List<Diagnostic> finish() {
    List<Diagnostic> tooNew = frontEnd.await(reading).errors(span);
    if (!tooNew.isEmpty()) {
      return tooNew;
    }
    try {
      write.run();
    } catch (IOException e) {
      failures.add(BuildTag.unwritable(e, span));
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
      failures.addAll(frontEnd.await(frontEnd.submit(workspace -> explain(e, workspace))));
    }
    List<Diagnostic> all = new ArrayList<>(diagnostics.all());
    all.addAll(failures);
    return all;
  }

  /** The declarations whose code it reached, once it is finished. */
  List<TreePath> reached() {
    return reached;
  }

  /** Whether it names a missing class, which a later round may bring. */
  boolean deferred() {
    return deferred;
  }

  private void read(Workspace workspace, Executor workers) throws IOException {
    TypeElement type = workspace.element(location);
    span = workspace.span(type);
    TypeReader types = new TypeReader(workspace, diagnostics);
    ShaderReader declarations = new ShaderReader(workspace, diagnostics, types);
    if (!Annotations.has(type, "Shader")) {
      ShaderDecl.Group group = declarations.readGroup(type);
      List<BindingSlot> slots =
          group == null ? List.of() : InterfaceBuilder.group(group, diagnostics);
      if (group != null && diagnostics.errorCount() == 0) {
        write = () -> emitter.group(group, slots, output);
      }
      return;
    }
    ShaderDecl decl = declarations.read(type);
    Code read = decl == null ? null : code(workspace, type, decl, types);
    if (read == null) {
      return;
    }
    Program program = read.program;
    boolean exports = options.export() != null;
    // Before the other stages start, since they add diagnostics from another thread.
    InputHints hints =
        exports || options.inputs() ? new InputHints(program.decl(), diagnostics) : null;
    CompletableFuture<Pipeline.@Nullable Result> compiling =
        CompletableFuture.supplyAsync(read.laterStages, workers);
    boolean depends = hasRuntime && workspace.readOtherFiles(type);
    ReachableCode code = exports || depends ? reachable(workspace, type, declarations) : null;
    ShaderSummary summary =
        exports && code != null && hints != null
            ? ShaderSummary.of(program, SourceExcerpt.toShow(code, type), hints)
            : null;
    SourceDigests digests =
        (depends && code != null ? SourceDigests.of(code, type) : SourceDigests.NONE)
            .with(workspace.wgsl().takeUsed());
    write =
        () -> {
          Pipeline.Result result = frontEnd.await(compiling);
          if (result != null) {
            emitter.shader(result, reading.join(), digests, summary, output);
            if (hints != null && options.inputs()) {
              output.resource(program.decl().java().flat() + ".inputs", hints.text());
            }
          }
        };
  }

  /** Translates a shader's methods, or reads its WGSL file; null after an error. */
  private @Nullable Code code(
      Workspace workspace, TypeElement type, ShaderDecl decl, TypeReader types) {
    List<String> entries = Annotations.strings(type, "Shader", "entries");
    if (!Annotations.strings(type, "Shader", "wgsl").isEmpty()) {
      return WgslReader.with(
          workspace,
          type,
          diagnostics,
          file -> {
            WgslInterface.Result matched = WgslInterface.build(decl, file, entries, diagnostics);
            return matched == null
                ? null
                : new Code(
                    matched.program(),
                    () -> WgslPipeline.run(matched, file, options, hasRuntime, diagnostics));
          });
    }
    if (!entries.isEmpty()) {
      diagnostics.error(
          DeclarationTag.ANNOTATION, span, "entries is for a WGSL file; add wgsl, or remove it");
    }
    Program program = new Translator(workspace, diagnostics, types).translate(type, decl);
    return program == null
        ? null
        : new Code(program, () -> Pipeline.run(program, options, hasRuntime, diagnostics));
  }

  private static ReachableCode reachable(
      Workspace workspace, TypeElement shader, ShaderReader declarations) {
    List<ExecutableElement> entries = declarations.entryMethods(shader);
    // With no entry, a shader is a module of all its methods that have a shader form.
    return ReachableCode.of(
        workspace,
        new HostCode(workspace),
        shader,
        entries.isEmpty() ? ElementFilter.methodsIn(shader.getEnclosedElements()) : entries);
  }

  private List<Diagnostic> explain(Throwable failure, Workspace workspace) {
    // After an error, ours or javac's, a failure is most likely its consequence.
    if (diagnostics.errorCount() > 0 && !options.trace()) {
      return List.of();
    }
    List<Diagnostic> flow = workspace.flowErrors(reached);
    return flow.isEmpty() ? List.of(BuildTag.internal(failure, span, options.trace())) : flow;
  }
}
