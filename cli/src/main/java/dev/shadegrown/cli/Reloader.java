package dev.shadegrown.cli;

import dev.shadegrown.runtime.GpuException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Compiles a previewed file each time that it is saved, until its thread is interrupted. */
final class Reloader implements Runnable {
  private static final Duration POLL = Duration.ofMillis(20);

  /** The JIT has little left to gain after this many compiles. */
  private static final int WARM_UP_COMPILES = 20;

  private final PreviewCompiler compiler;
  private final Consumer<PreviewShader> show;

  /** {@code show} is given each shader that compiles. */
  Reloader(PreviewCompiler compiler, Consumer<PreviewShader> show) {
    this.compiler = compiler;
    this.show = show;
  }

  @Override
  public void run() {
    reload("loaded");
    for (int idle = 0; !Thread.interrupted(); ) {
      LockSupport.parkNanos(POLL.toNanos());
      if (compiler.isStale()) {
        reload("reloaded");
      } else if (idle < WARM_UP_COMPILES && compiler.rehearse()) {
        idle++;
      }
    }
  }

  static void reportFailure(Exception cause) {
    System.err.println("shadegrown: " + cause.getMessage() + "; waiting for a fix");
  }

  private void reload(String verb) {
    long start = System.nanoTime();
    try {
      PreviewShader shader = compiler.compile();
      long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
      show.accept(shader);
      System.err.println("shadegrown: " + verb + " in " + millis + " ms");
    } catch (CompileFailure | UserError | GpuException | IOException | UncheckedIOException e) {
      reportFailure(e);
    }
  }
}
