package dev.shadegrown.runtime.transfer;

import dev.shadegrown.runtime.device.LogicalDevice;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Completes the futures that nobody joins, on a thread that runs while there are any. It leaves a
 * read alone, and the lock too, until that has waited a whole pause: so reads that are asked for
 * together leave together, and one that is joined never meets it. It never waits for the device,
 * which would hold up the user's own calls.
 *
 * <p>A program that waits through another future, such as {@code allOf}'s, would pay for those
 * pauses. Once one has been seen to, the thread is woken by the next read, and does not sleep.
 */
final class ReadbackCompleter implements Runnable {
  private static final long FIRST_PAUSE_NANOS = 200_000;
  private static final long LONGEST_PAUSE_NANOS = 1_000_000;

  /** Some seconds, since starting a thread costs as much as several reads. */
  private static final int IDLE_PAUSES = 5000;

  /** While polling eagerly, the pause after the newest read and between two looks. */
  private static final long EAGER_PAUSE_NANOS = 10_000;

  /** How long after the newest read eager polling ends. */
  private static final long EAGER_NANOS = 1_000_000;

  private final LogicalDevice device;
  private final Downloads downloads;
  private final Queue<Readback<?>> watched = new ConcurrentLinkedQueue<>();
  private @Nullable Thread thread;

  /** Whether something depended on the last read that this thread looked after. */
  private volatile boolean awaited;

  /** When the newest read was asked for, if that woke the thread. */
  private volatile long askedAt = System.nanoTime() - EAGER_NANOS;

  ReadbackCompleter(LogicalDevice device, Downloads downloads) {
    this.downloads = downloads;
    this.device = device;
  }

  void watch(Readback<?> read) {
    var _ = oldest();
    watched.add(read);
    if (thread == null) {
      thread = Thread.ofPlatform().daemon().name("shadegrown-reads").start(this);
    } else if (awaited) {
      askedAt = System.nanoTime();
      LockSupport.unpark(thread);
    }
  }

  @Override
  public void run() {
    long pause = FIRST_PAUSE_NANOS;
    Readback<?> seen = null;
    for (int idle = 0; (idle < IDLE_PAUSES && !device.isClosed()) || !retire(); ) {
      LockSupport.parkNanos(pause);
      if (awaited && !watched.isEmpty()) {
        pollEagerly();
      }
      Readback<?> oldest = oldest();
      idle = oldest == null ? idle + 1 : 0;
      pause = Math.min(pause + pause / 8, LONGEST_PAUSE_NANOS);
      if (oldest != null && oldest.equals(seen)) {
        awaited = oldest.getNumberOfDependents() > 0;
        poll();
      } else if (oldest != null) {
        pause = FIRST_PAUSE_NANOS;
      }
      seen = oldest();
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // A software device may need this very core.
  private void pollEagerly() {
    boolean helped = false;
    long lookedAt = askedAt;
    for (long now = System.nanoTime(); now - askedAt < EAGER_NANOS; now = System.nanoTime()) {
      Readback<?> oldest = oldest();
      if (oldest == null) {
        // Reads that ended with no help were joined.
        awaited = helped;
        return;
      }
      if (Math.min(now - lookedAt, now - askedAt) > EAGER_PAUSE_NANOS
          && oldest.getNumberOfDependents() > 0) {
        helped = true;
        poll();
        lookedAt = System.nanoTime();
      } else {
        Thread.yield();
      }
    }
  }

  private void poll() {
    // Whoever holds the lock for long is waiting, and so receives reads too.
    if (device.mutex.tryAcquire()) {
      try (var _ = device.mutex) {
        if (!device.isClosed()) {
          downloads.poll();
        }
      }
    }
    deliver();
  }

  /** Completes, in order, the futures whose reads have ended. Call it without the lock. */
  void deliver() {
    for (Readback<?> read = oldest(); read != null; read = oldest()) {
      if (read.pieces > 0) {
        return;
      }
      read.deliver();
    }
  }

  private boolean retire() {
    try (var _ = device.lock()) {
      thread = watched.isEmpty() ? null : thread;
      return thread == null;
    }
  }

  /** The oldest read whose future is not complete. */
  private @Nullable Readback<?> oldest() {
    Readback<?> read = watched.peek();
    while (read != null && read.isDone()) {
      watched.remove(read);
      read = watched.peek();
    }
    return read;
  }
}
