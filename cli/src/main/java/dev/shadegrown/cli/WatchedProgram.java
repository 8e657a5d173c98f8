package dev.shadegrown.cli;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.shadegrown.runtime.shader.LiveCode;
import dev.shadegrown.setup.Cache;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a running program up to date with its sources: by swapping shaders, or else by a restart.
 */
final class WatchedProgram {
  private static final int EXIT_SECONDS = 3;

  /**
   * One start of the program.
   *
   * @param folder holds its classes and its edited shaders
   * @param analyser has those classes on its class path
   */
  private record Run(Process process, Path folder, InProcessJavac analyser) {}

  private final Path file;
  private final CompilerOptions options;
  private final List<String> jvmOptions;
  private final List<String> arguments;
  private final WatchedSources watched;
  private final InProcessJavac compiler;
  private final InProcessJavac analyser;

  private @Nullable ProgramVersion current;
  private volatile @Nullable Run run;
  private boolean ending;

  WatchedProgram(
      Path file, CompilerOptions options, List<String> jvmOptions, List<String> arguments) {
    this.file = file;
    this.jvmOptions = jvmOptions;
    this.arguments = arguments;
    this.options = options;
    watched = new WatchedSources(file);
    compiler = new InProcessJavac(options.javacArguments());
    analyser = analyser(options.libraries());
  }

  /** Leaves out the GLSL, which a swap does not need. */
  private InProcessJavac analyser(List<Path> classPath) {
    List<String> quick = new ArrayList<>(options.javacArguments(classPath));
    quick.add("-Ashadegrown.glsl=none");
    return new InProcessJavac(quick);
  }

  /** Runs until the process is ended, as by Ctrl-C. */
  void run() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::end));
    new Reloader(watched, this::update, this::rehearse).run();
  }

  private String update() throws IOException {
    List<Outline> sources = watched.read(analyser);
    ProgramVersion last = current;
    Run running = run;
    // Only a whole compile notices a change in a WGSL file.
    Optional<ProgramVersion> quick =
        last == null || running == null || !analyser.wgslFiles().isEmpty()
            ? Optional.empty()
            : last.afterShaderEdit(sources, running.analyser, System.err::println);
    ProgramVersion next =
        quick.isPresent() ? quick.get() : ProgramVersion.of(sources, analyser, System.err::println);
    watched.compiled(sources);
    Optional<String> reason = last == null ? Optional.empty() : next.restartReason(last);
    String done;
    if (last != null && reason.isEmpty() && isRunning()) {
      done = swap(next.editedSince(last));
    } else {
      start(sources, reason);
      done = "started";
    }
    current = next;
    return done;
  }

  private synchronized boolean isRunning() {
    return run != null && run.process.isAlive();
  }

  private synchronized String swap(Map<String, BinderText> edited) throws IOException {
    List<String> names = new ArrayList<>();
    for (Map.Entry<String, BinderText> binder : edited.entrySet()) {
      BinderText text = binder.getValue();
      if (run != null) {
        LiveCode.publish(run.folder, binder.getKey(), text.wgsl(), text.description());
      }
      names.add(text.shaderName());
    }
    return names.isEmpty() ? "found nothing to swap" : "swapped " + String.join(", ", names);
  }

  /** The program that is running is stopped only once its successor has compiled. */
  private synchronized void start(List<Outline> sources, Optional<String> reason)
      throws IOException {
    if (ending) {
      return;
    }
    String mainClass = sources.getFirst().mainClass().orElseThrow(() -> ProgramCache.noMain(file));
    Path folder = Files.createTempDirectory("shadegrown");
    try {
      List<Path> classPath = new ArrayList<>(List.of(folder.resolve("classes")));
      classPath.addAll(options.libraries());
      compiler.compile(sources, classPath.getFirst());
      List<String> all = new ArrayList<>(jvmOptions);
      all.add("-D" + LiveCode.PROPERTY + "=" + folder);
      if (isRunning()) {
        reason.ifPresent(why -> System.err.println("shadegrown: restarting, since " + why));
      }
      stop();
      Run started =
          new Run(
              ChildJvm.start(all, classPath, mainClass, arguments), folder, analyser(classPath));
      run = started;
      // It waits for this object's lock, which would block the pool that tells of each exit.
      Executor ownThread = Thread.ofPlatform().daemon()::start;
      var _ = started.process.onExit().thenRunAsync(() -> reportExit(started), ownThread);
    } catch (IOException | RuntimeException e) {
      Cache.delete(folder);
      throw e;
    }
  }

  private synchronized void reportExit(Run ended) {
    if (ended.equals(run)) {
      int code = ended.process.exitValue();
      System.err.println(
          "shadegrown: the program ended"
              + (code == 0 ? "" : " with exit code " + code)
              + "; a save starts it again");
    }
  }

  private synchronized void stop() throws IOException {
    Run old = run;
    run = null;
    if (old != null) {
      old.process.destroy();
      old.process.onExit().completeOnTimeout(old.process, EXIT_SECONDS, SECONDS).join();
      old.process.destroyForcibly().onExit().join();
      old.analyser.close();
      Cache.delete(old.folder);
    }
  }

  private synchronized void end() {
    ending = true;
    try {
      stop();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean rehearse() {
    try {
      if (current != null) {
        var _ = ProgramVersion.of(current.sources(), analyser, _ -> {});
      }
      return current != null;
    } catch (CompileFailure brokenWgslFile) {
      return true;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
