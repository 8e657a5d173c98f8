package dev.shadegrown.processor;

import dev.shadegrown.processor.front.source.ClassLocation;
import dev.shadegrown.processor.front.source.CompilerThread;
import dev.shadegrown.processor.front.source.Sources;
import dev.shadegrown.processor.front.source.Workspace;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One round's private compiler, and the only thread that may use it. */
final class FrontEndThread implements Closeable {
  private final ExecutorService thread = Executors.newSingleThreadExecutor(Compilation::thread);
  private final CompletableFuture<Workspace> workspace;
  private final CompilerThread compiler;

  FrontEndThread(Sources sources, List<ClassLocation> locations) {
    compiler = sources.thread();
    workspace =
        CompletableFuture.supplyAsync(
            () -> {
              try {
                return sources.open(locations);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            },
            thread);
  }

  /** Runs work on its thread, after all that came before. */
  <T> CompletableFuture<T> submit(Function<Workspace, T> work) {
    return CompletableFuture.supplyAsync(() -> work.apply(workspace.join()), thread);
  }

  /** Waits for a result, while answering this thread's questions to the user's compiler. */
  <T extends @Nullable Object> T await(CompletableFuture<T> result) {
    return compiler.await(result);
  }

  /** Waits for the work first. */
  @Override
  public void close() throws IOException {
    CompletableFuture<Workspace> idle = submit(opened -> opened);
    thread.shutdown();
    await(idle).close();
  }
}
