package dev.shadegrown.runtime;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Finishes the work of a Gpu that is still open as the JVM exits, so that its failure and what it
 * printed are not lost. It waits for neither the lock nor the device beyond its patience.
 */
final class ExitReport implements Runnable {
  private static final Duration PATIENCE = Duration.ofSeconds(2);
  private static final long PAUSE_NANOS = 200_000;

  private final Context context;
  private final Thread hook = new Thread(null, this, "shadegrown-exit", 0, false);
  private volatile boolean settled;

  ExitReport(Context context) {
    this.context = context;
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException exiting) {
      // Nothing runs after the hook that opened this Gpu.
    }
  }

  void cancel() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException exiting) {
      // The report finds the Gpu closed.
    }
  }

  @Override
  public void run() {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    // The thread that called System.exit may hold the lock for good, and a hook must end.
    Thread finisher = Thread.ofPlatform().daemon().start(() -> finish(deadline));
    try {
      finisher.join(PATIENCE.plusMillis(200));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (!settled && !context.isClosed()) {
      System.err.println(
          "Shadegrown: the program ended while its Gpu was at work, so a failure may go"
              + " unreported; close the Gpu to wait for it");
    }
  }

  private void finish(long deadline) {
    synchronized (context) {
      if (context.isClosed() || System.nanoTime() - deadline > 0) {
        return;
      }
      try {
        if (becomesIdle(deadline)) {
          context.batch.submit();
        }
        if (becomesIdle(deadline)) {
          context.finish();
          settled = true;
        }
      } catch (RuntimeException | Error failure) {
        System.err.println(
            "Shadegrown: work failed on a Gpu that was never read, finished or closed afterwards");
        failure.printStackTrace();
        settled = true;
      }
    }
  }

  private boolean becomesIdle(long deadline) {
    while (!context.submissions.poll()) {
      if (System.nanoTime() - deadline > 0) {
        return false;
      }
      LockSupport.parkNanos(PAUSE_NANOS);
    }
    return true;
  }
}
