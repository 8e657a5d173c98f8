package dev.shadegrown.processor;

import dev.shadegrown.processor.front.source.Sources;
import dev.shadegrown.processor.front.source.Subject;
import dev.shadegrown.processor.front.source.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A private compiler for a share of one round's classes, and the only thread that may use it. */
final class Reader {
  private final ExecutorService thread = Executors.newSingleThreadExecutor(Compilation::thread);
  private final Sources sources;
  private final List<Subject> subjects = new ArrayList<>();
  private @Nullable CompletableFuture<Workspace> workspace;

  Reader(Sources sources) {
    this.sources = sources;
  }

  /** Adds a class to its share, before any work is submitted. */
  void add(Subject subject) {
    subjects.add(subject);
  }

  /** Runs work on its thread, after all that came before. The first starts the compiler. */
  <T> CompletableFuture<T> submit(Function<Workspace, T> work) {
    if (workspace == null) {
      workspace = CompletableFuture.supplyAsync(this::open, thread);
    }
    CompletableFuture<Workspace> opened = workspace;
    return CompletableFuture.supplyAsync(() -> work.apply(opened.join()), thread);
  }

  private Workspace open() {
    try {
      return sources.open(subjects);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits for the work, and closes the compiler if it started. */
  void close() throws IOException {
    CompletableFuture.runAsync(() -> {}, thread).join();
    thread.shutdown();
    if (workspace != null && !workspace.isCompletedExceptionally()) {
      workspace.join().close();
    }
  }
}
