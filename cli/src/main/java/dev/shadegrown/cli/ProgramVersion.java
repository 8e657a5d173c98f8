package dev.shadegrown.cli;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;

/**
 * A program's sources at one moment, in the parts that decide whether an edit needs a restart.
 *
 * @param binders by the name of the generated class
 * @param hostCode see {@link HostCode}
 */
record ProgramVersion(
    List<Outline> sources, Map<String, BinderText> binders, Map<String, String> hostCode) {

  /** Compiles as far as javac's last check, and gives {@code log} each error and warning. */
  static ProgramVersion of(List<Outline> sources, InProcessJavac compiler, Consumer<Object> log)
      throws IOException {
    try (TemporaryFolder output = TemporaryFolder.create()) {
      var diagnostics = new DiagnosticCollector<JavaFileObject>();
      JavacTask task = compiler.task(sources, output.path(), null, diagnostics);
      Set<CompilationUnitTree> units = new LinkedHashSet<>();
      task.addTaskListener(
          new TaskListener() {
            @Override
            public void finished(TaskEvent event) {
              if (event.getKind() == TaskEvent.Kind.ANALYZE) {
                units.add(event.getCompilationUnit());
              }
            }
          });
      task.analyze();
      diagnostics.getDiagnostics().forEach(log);
      if (diagnostics.getDiagnostics().stream()
          .anyMatch(d -> d.getKind() == Diagnostic.Kind.ERROR)) {
        throw new CompileFailure();
      }
      List<URI> written = sources.stream().map(source -> source.file().toUri()).toList();
      List<CompilationUnitTree> own = new ArrayList<>();
      Map<String, BinderText> binders = new TreeMap<>();
      for (CompilationUnitTree unit : units) {
        if (written.contains(unit.getSourceFile().toUri())) {
          own.add(unit);
        } else {
          binders.putAll(BinderText.in(unit));
        }
      }
      return new ProgramVersion(sources, binders, HostCode.of(task, own));
    }
  }

  /** Why a program that was started from an earlier version cannot take this one's shaders. */
  Optional<String> restartReason(ProgramVersion running) {
    return editedSince(running).entrySet().stream()
        .flatMap(
            binder -> {
              BinderText text = binder.getValue();
              return difference(
                  running.binders.getOrDefault(binder.getKey(), text).layout(), text.layout())
                  .map(change -> "the layout of " + text.shaderName() + " has changed: " + change)
                  .stream();
            })
        .findFirst()
        .or(
            () ->
                difference(running.hostCode, hostCode)
                    .map(change -> "code that runs on the JVM has changed: " + change));
  }

  /** The binders that differ from those of an earlier version. */
  Map<String, BinderText> editedSince(ProgramVersion earlier) {
    Map<String, BinderText> edited = new TreeMap<>(binders);
    edited.entrySet().removeAll(earlier.binders.entrySet());
    return edited;
  }

  /** Names a part that differs. One that came or went is the cause where it moves the others. */
  private static Optional<String> difference(Map<String, ?> before, Map<String, ?> after) {
    return Stream.of(
            after.keySet().stream()
                .filter(part -> !before.containsKey(part))
                .map(part -> part + " is new"),
            before.keySet().stream()
                .filter(part -> !after.containsKey(part))
                .map(part -> part + " is gone"),
            after.keySet().stream()
                .filter(part -> !Objects.equals(before.get(part), after.get(part)))
                .map(part -> part + " is different"))
        .flatMap(changes -> changes)
        .findFirst();
  }
}
