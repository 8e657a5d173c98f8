package dev.shadegrown.runtime.compute;

import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.transfer.Transfers;
import dev.shadegrown.runtime.wgpu.Calls;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Ends a device's work, as it is closed or as the JVM exits, so that no failure is lost. */
public final class Shutdown implements Runnable {
  /** How long a JVM that exits waits for a Gpu which was left open. */
  private static final Duration EXIT_TIMEOUT = Duration.ofSeconds(2);

  private final LogicalDevice device;
  private final Transfers transfers;
  private final HostRun hostRun;
  private final Thread hook = new Thread(null, this, "shadegrown-exit", 0, false);
  private volatile boolean released;

  public Shutdown(Transfers transfers, HostRun hostRun) {
    this.transfers = transfers;
    this.hostRun = hostRun;
    device = transfers.device;
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException exiting) {
      // Nothing runs after the hook that opened this Gpu.
    }
  }

  public void close() {
    if (device.isClosed()) {
      return;
    }
    Throwable failure;
    try {
      failure = release();
    } catch (CancellationException interrupted) {
      device.markClosed();
      device.queue.cancelAll("the Gpu was closed by a thread that was interrupted");
      Thread.ofPlatform().daemon().name("shadegrown-close").start(() -> print(release()));
      return;
    }
    if (failure != null) {
      throw Calls.unchecked(failure);
    }
  }

  /** The shutdown hook. */
  @Override
  public void run() {
    // The thread that called System.exit may hold the lock for good, and a hook must end.
    Thread finisher = Thread.ofPlatform().daemon().start(this::finishAtExit);
    try {
      if (!finisher.join(EXIT_TIMEOUT)) {
        finisher.interrupt();
        device.queue.cancelAll("the JVM is exiting");
        if (!device.isClosed()) {
          System.err.println(
              "Shadegrown: the program ended while its Gpu was at work, so a failure may go"
                  + " unreported; close the Gpu to wait for it");
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Waits for all work and frees everything; returns the failure that nobody has heard of. */
  private @Nullable Throwable release() {
    try (var _ = device.lock()) {
      if (released) {
        return null;
      }
      transfers.drain();
      hostRun.release();
      released = true;
      device.markClosed();
      transfers.release();
      device.release();
      removeHook();
      return device.failures.takeUnheard();
    } finally {
      transfers.completeFutures();
    }
  }

  private void finishAtExit() {
    try (var _ = device.lock()) {
      if (!released) {
        transfers.drain();
        print(device.failures.takeUnheard());
      }
    } catch (CancellationException timedOut) {
      // The hook says so.
    }
  }

  private void removeHook() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException exiting) {
      // The hook finds the Gpu released.
    }
  }

  private static void print(@Nullable Throwable failure) {
    if (failure != null) {
      System.err.println(
          "Shadegrown: work failed on a Gpu that was never read, finished or closed afterwards");
      failure.printStackTrace();
    }
  }
}
