package dev.shadegrown.cli;

import dev.shadegrown.runtime.GpuException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Compiles some files each time that one is saved, until its thread is interrupted. */
final class Reloader implements Runnable {
  private static final Duration POLL = Duration.ofMillis(20);

  /** The JIT has little left to gain after this many compiles. */
  private static final int WARM_UP_COMPILES = 20;

  /** Compiles the files as they are now, and puts the result to use. */
  interface Reload {
    /** Returns what it did, such as {@code loaded}. */
    String run() throws IOException;
  }

  private final WatchedSources sources;
  private final Reload reload;
  private final BooleanSupplier rehearse;

  /** {@code rehearse} silently repeats the last good compile, and tells whether there was one. */
  Reloader(WatchedSources sources, Reload reload, BooleanSupplier rehearse) {
    this.sources = sources;
    this.reload = reload;
    this.rehearse = rehearse;
  }

  @Override
  public void run() {
    reload();
    for (int idle = 0; !Thread.interrupted(); ) {
      LockSupport.parkNanos(POLL.toNanos());
      if (sources.isStale()) {
        awaitEndOfSave();
        reload();
      } else if (idle < WARM_UP_COMPILES && rehearse.getAsBoolean()) {
        idle++;
      }
    }
  }

  static void reportFailure(Exception cause) {
    System.err.println("shadegrown: " + cause.getMessage() + "; waiting for a fix");
  }

  /** Many editors empty a file before they write it. */
  private void awaitEndOfSave() {
    List<String> before;
    do {
      before = sources.currentStamps();
      LockSupport.parkNanos(POLL.toNanos());
    } while (!before.equals(sources.currentStamps()));
  }

  private void reload() {
    long start = System.nanoTime();
    try {
      String done = reload.run();
      long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
      System.err.println("shadegrown: " + done + " in " + millis + " ms");
    } catch (CompileFailure | UserError | GpuException | IOException | UncheckedIOException e) {
      reportFailure(e);
    }
  }
}
