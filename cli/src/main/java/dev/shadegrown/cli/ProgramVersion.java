package dev.shadegrown.cli;

import static java.util.function.Predicate.not;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;

/**
 * A program's sources at one moment, in the parts that decide whether an edit needs a restart.
 *
 * @param binders by the name of the generated class
 * @param hostCode by file and name, the text of each declaration that the JVM can reach. A running
 *     program cannot take a change of these, and loses nothing by keeping the old form of any other
 * @param shaderInputs for each file with a shader, the files that its shaders are made from
 */
record ProgramVersion(
    List<Outline> sources,
    Map<String, BinderText> binders,
    Map<URI, Map<String, String>> hostCode,
    Map<URI, Set<URI>> shaderInputs) {

  /** Compiles as far as javac's last check, and gives {@code log} each error and warning. */
  static ProgramVersion of(List<Outline> sources, InProcessJavac compiler, Consumer<Object> log)
      throws IOException {
    return analyse(sources, Set.copyOf(filesOf(sources)), compiler, log, Declarations::hostCode);
  }

  /**
   * The version after an edit, from a compile of only the files that it concerns, so that the time
   * does not grow with the program. Empty unless that shows the edit to be one of shaders' bodies.
   *
   * @param compiler has the classes of this version on its class path
   */
  Optional<ProgramVersion> afterShaderEdit(
      List<Outline> edited, InProcessJavac compiler, Consumer<Object> log) throws IOException {
    if (!Set.copyOf(filesOf(edited)).equals(Set.copyOf(filesOf(sources)))) {
      return Optional.empty();
    }
    Set<URI> needed = neededFor(filesOf(edited.stream().filter(not(sources::contains)).toList()));
    if (Collections.disjoint(needed, shaderInputs.keySet()) || needed.size() == sources.size()) {
      return Optional.empty();
    }
    List<Object> warnings = new ArrayList<>();
    ProgramVersion part;
    try {
      part =
          analyse(
              edited,
              needed,
              compiler,
              warnings::add,
              declarations -> declarations.hostCode(hostCode));
    } catch (CompileFailure e) {
      // A shader may have come to need the source of another file.
      return Optional.empty();
    }
    var whole =
        new ProgramVersion(
            edited,
            merged(binders, part.binders),
            hostCode,
            merged(shaderInputs, part.shaderInputs));
    if (!part.shaderInputs.values().stream().allMatch(needed::containsAll)
        || !compiler.wgslFiles().isEmpty()
        || needed.stream()
            .anyMatch(file -> !Objects.equals(hostCode.get(file), part.hostCode.get(file)))
        || whole.restartReason(this).isPresent()) {
      return Optional.empty();
    }
    warnings.forEach(log);
    return Optional.of(whole);
  }

  /**
   * Changed files, the shaders made from them, and all that any shader among these is made from.
   */
  private Set<URI> neededFor(List<URI> changed) {
    Set<URI> needed = new HashSet<>(changed);
    for (boolean grew = true; grew; ) {
      grew = false;
      for (Map.Entry<URI, Set<URI>> shader : shaderInputs.entrySet()) {
        if (needed.contains(shader.getKey()) || !Collections.disjoint(shader.getValue(), changed)) {
          grew |= needed.addAll(shader.getValue());
        }
      }
    }
    return needed;
  }

  private static List<URI> filesOf(List<Outline> sources) {
    return sources.stream().map(source -> source.file().toUri()).toList();
  }

  private static <K, V> Map<K, V> merged(Map<K, V> old, Map<K, V> newer) {
    Map<K, V> all = new HashMap<>(old);
    all.putAll(newer);
    return all;
  }

  private static ProgramVersion analyse(
      List<Outline> program,
      Set<URI> files,
      InProcessJavac compiler,
      Consumer<Object> log,
      Function<Declarations, Map<URI, Map<String, String>>> hostCode)
      throws IOException {
    List<Outline> sources =
        program.stream().filter(source -> files.contains(source.file().toUri())).toList();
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
      List<CompilationUnitTree> own = new ArrayList<>();
      Map<String, BinderText> binders = new TreeMap<>();
      for (CompilationUnitTree unit : units) {
        if (files.contains(unit.getSourceFile().toUri())) {
          own.add(unit);
        } else {
          binders.putAll(BinderText.in(unit));
        }
      }
      Declarations declarations = new Declarations(task, own);
      return new ProgramVersion(
          sources, binders, hostCode.apply(declarations), declarations.shaderInputs(program));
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
                difference(running.hostTexts(), hostTexts())
                    .map(change -> "code that runs on the JVM has changed: " + change));
  }

  private Map<String, String> hostTexts() {
    Map<String, String> texts = new LinkedHashMap<>();
    hostCode.values().forEach(texts::putAll);
    return texts;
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
