package dev.shadegrown.processor;

import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.diagnostic.Unresolved;
import dev.shadegrown.processor.emit.binder.Binders;
import dev.shadegrown.processor.front.body.Translator;
import dev.shadegrown.processor.front.declaration.ShaderReader;
import dev.shadegrown.processor.front.declaration.TypeReader;
import dev.shadegrown.processor.front.source.Annotations;
import dev.shadegrown.processor.front.source.Libraries;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.layout.InterfaceBuilder;
import dev.shadegrown.processor.layout.Slot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** One shader or shared group in one round. Whatever goes wrong with it becomes a diagnostic. */
final class Job {
  private interface Step {
    void run() throws IOException;
  }

  private final Workspace workspace;
  private final Options options;
  private final Emitter emitter;
  private final Output output;
  private final Diagnostics diagnostics = new Diagnostics();
  private final List<Diagnostic> failures = new ArrayList<>();
  private Span span = Span.NONE;
  private Libraries libraries = Libraries.NONE;
  private Step write = () -> {};
  private boolean deferred;

  Job(Workspace workspace, Options options, Emitter emitter, Output output) {
    this.workspace = workspace;
    this.options = options;
    this.emitter = emitter;
    this.output = output;
  }

  /** Runs the front end, and hands a shader's other stages to {@code workers}. */
  void start(Executor workers) {
    guard(() -> read(workers));
    libraries = workspace.takeLibraries();
  }

  /** Writes the outputs, or returns the errors. */
  List<Diagnostic> finish() {
    List<Diagnostic> tooNew = libraries.errors(span);
    if (!tooNew.isEmpty()) {
      return tooNew;
    }
    guard(write);
    return Stream.concat(diagnostics.all().stream(), failures.stream()).toList();
  }

  /** Whether it names a missing class, which a later round may bring. */
  boolean deferred() {
    return deferred;
  }

  private void read(Executor workers) throws IOException {
    TypeElement type = workspace.counterpart(output.origin());
    span = workspace.span(type);
    TypeReader types = new TypeReader(workspace, diagnostics);
    ShaderReader reader = new ShaderReader(workspace, diagnostics, types);
    if (!Annotations.has(type, "Shader")) {
      ShaderDecl.Group group = reader.readGroup(type);
      List<Slot> slots = group == null ? List.of() : InterfaceBuilder.group(group, diagnostics);
      if (group != null && diagnostics.errorCount() == 0) {
        write = () -> emitter.group(group, slots, output);
      }
      return;
    }
    ShaderDecl decl = reader.read(type);
    Program program =
        decl == null ? null : new Translator(workspace, diagnostics, types).translate(type, decl);
    if (program == null) {
      return;
    }
    boolean hasRuntime = output.sees(Binders.RUNTIME_CLASS);
    String javaSource = workspace.lines(type);
    CompletableFuture<Pipeline.@Nullable Result> compiling =
        CompletableFuture.supplyAsync(
            () -> Pipeline.run(program, options, hasRuntime, diagnostics), workers);
    write =
        () -> {
          Pipeline.Result result = compiling.join();
          if (result != null) {
            emitter.shader(result, libraries, javaSource, output);
          }
        };
  }

  private void guard(Step step) {
    try {
      step.run();
    } catch (Unresolved e) {
      deferred = workspace.mendable(e.span());
      failures.addAll(workspace.explain(e.span()));
    } catch (IOException e) {
      failures.add(BuildTag.unwritable(e, span));
    } catch (CompletionException e) {
      crashed(Objects.requireNonNullElse(e.getCause(), e));
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
      crashed(e);
    }
  }

  private void crashed(Throwable failure) {
    // After an error, ours or javac's, a failure is most likely its consequence.
    if (diagnostics.errorCount() == 0 || options.trace()) {
      List<Diagnostic> flow = workspace.flowErrors();
      failures.addAll(
          flow.isEmpty() ? List.of(BuildTag.internal(failure, span, options.trace())) : flow);
    }
  }
}
