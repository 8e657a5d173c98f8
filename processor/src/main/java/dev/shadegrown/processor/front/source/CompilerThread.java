package dev.shadegrown.processor.front.source;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The thread on which the user's compiler runs a round, and the only one that may call it. No
 * compiler is thread-safe, and Eclipse's Filer deadlocks on any other thread, since the build holds
 * the workspace's lock.
 */
public final class CompilerThread {
  private final BlockingQueue<Runnable> requests = new LinkedBlockingQueue<>();
  private volatile Thread thread = Thread.currentThread();

  /** Notes that the caller runs this round. */
  public void startRound() {
    thread = Thread.currentThread();
  }

  /** Runs work on the compiler's thread, once that is in {@link #await}, and waits for it. */
  <T extends @Nullable Object> T call(Supplier<T> work) {
    return Thread.currentThread().equals(thread)
        ? work.get()
        : CompletableFuture.supplyAsync(work, requests::add).join();
  }

  /** Waits on the compiler's thread for a result, and meanwhile runs what other threads ask. */
  public <T extends @Nullable Object> T await(CompletableFuture<T> result) {
    CompletableFuture<?> unused = result.whenComplete((value, failure) -> requests.add(() -> {}));
    boolean interrupted = false;
    while (!result.isDone() || !requests.isEmpty()) {
      try {
        requests.take().run();
      } catch (InterruptedException e) {
        // Leaving now would strand a thread in call, and the work is short.
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return result.join();
  }
}
