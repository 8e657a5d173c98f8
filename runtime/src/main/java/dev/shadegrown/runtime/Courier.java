package dev.shadegrown.runtime;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Completes the futures that nobody joins, on a thread that runs while there are any. It leaves a
 * read alone, and the lock too, until that has waited a whole pause: so reads that are asked for
 * together leave together, and one that is joined never meets it. It never waits for the device,
 * which would hold up the user's own calls.
 */
final class Courier implements Runnable {
  private static final long FIRST_PAUSE_NANOS = 200_000;
  private static final long LONGEST_PAUSE_NANOS = 1_000_000;

  /** Some seconds, since starting a thread costs as much as several reads. */
  private static final int IDLE_PAUSES = 5000;

  private final Context context;
  private final Queue<Read<?>> watched = new ConcurrentLinkedQueue<>();
  private boolean running;

  Courier(Context context) {
    this.context = context;
  }

  void watch(Read<?> read) {
    var _ = oldest();
    watched.add(read);
    if (!running) {
      running = true;
      Thread.ofPlatform().daemon().name("shadegrown-reads").start(this);
    }
  }

  @Override
  public void run() {
    long pause = FIRST_PAUSE_NANOS;
    Read<?> seen = null;
    for (int idle = 0; (idle < IDLE_PAUSES && !context.isClosed()) || !retire(); ) {
      LockSupport.parkNanos(pause);
      Read<?> oldest = oldest();
      idle = oldest == null ? idle + 1 : 0;
      pause = Math.min(pause + pause / 8, LONGEST_PAUSE_NANOS);
      if (oldest != null && oldest.equals(seen)) {
        synchronized (context) {
          if (!context.isClosed()) {
            context.downloads.poll();
          }
        }
        deliver();
      } else if (oldest != null) {
        pause = FIRST_PAUSE_NANOS;
      }
      seen = oldest();
    }
  }

  /** Completes, in order, the futures whose reads have ended. Call it without the lock. */
  void deliver() {
    for (Read<?> read = oldest(); read != null; read = oldest()) {
      synchronized (context) {
        if (read.pieces > 0) {
          return;
        }
      }
      read.deliver();
    }
  }

  private boolean retire() {
    synchronized (context) {
      running = !watched.isEmpty();
      return !running;
    }
  }

  /** The oldest read whose future is not complete. */
  private @Nullable Read<?> oldest() {
    Read<?> read = watched.peek();
    while (read != null && read.isDone()) {
      watched.remove(read);
      read = watched.peek();
    }
    return read;
  }
}
