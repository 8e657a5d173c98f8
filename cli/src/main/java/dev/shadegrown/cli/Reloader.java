package dev.shadegrown.cli;

import dev.shadegrown.runtime.GpuException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.function.Consumer;

/** Compiles a previewed file each time that it is saved, and reports how that went. */
final class Reloader {
  private static final Duration POLL = Duration.ofMillis(20);

  /** The JIT has little left to gain after this many compiles. */
  private static final int WARM_UP_COMPILES = 10;

  private final PreviewCompiler compiler;
  private final Consumer<PreviewShader> show;

  /** {@code show} is given each shader that compiles. */
  Reloader(PreviewCompiler compiler, Consumer<PreviewShader> show) {
    this.compiler = compiler;
    this.show = show;
  }

  /** Runs until the thread is interrupted. */
  void watch() throws InterruptedException {
    reload("loaded");
    while (true) {
      Thread.sleep(POLL);
      if (compiler.isStale()) {
        reload("reloaded");
      }
    }
  }

  private void reload(String verb) {
    long start = System.nanoTime();
    try {
      PreviewShader shader = compiler.compile();
      long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
      show.accept(shader);
      System.err.println("shadegrown: " + verb + " in " + millis + " ms");
    } catch (CompileFailure printed) {
      System.err.println("shadegrown: waiting for a fix");
    } catch (UserError | GpuException | IOException | UncheckedIOException e) {
      System.err.println("shadegrown: " + e.getMessage() + "; waiting for a fix");
    }
  }
}
