package dev.shadegrown.runtime.device;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Keeps a queue's tasks going while the program does something else, on a thread of its own. */
final class QueuePoller implements Runnable {
  /** Starting a thread costs as much as a small read, so it stays for the next task. */
  private static final long LINGER_NANOS = 2_000_000_000L;

  /** Whoever holds the lock for long is waiting, and so polls. */
  private static final long LOCKED_NANOS = 4_000_000;

  private final CommandQueue queue;
  private final DeviceLock lock;
  private @Nullable Thread thread;
  private volatile long wokenAt;

  QueuePoller(CommandQueue queue, DeviceLock lock) {
    this.queue = queue;
    this.lock = lock;
  }

  void wake() {
    wokenAt = System.nanoTime();
    if (thread == null) {
      thread =
          Thread.ofPlatform()
              .daemon()
              .inheritInheritableThreadLocals(false)
              .name("shadegrown-queue")
              .start(this);
    } else {
      LockSupport.unpark(thread);
    }
  }

  @Override
  public void run() {
    boolean idle = false;
    int refusals = 0;
    while (true) {
      long seen = wokenAt;
      long pause = refusals > 2 ? LOCKED_NANOS : queue.pauseAfter(System.nanoTime() - seen);
      LockSupport.parkNanos(idle ? LINGER_NANOS : pause);
      boolean lingered = idle && seen == wokenAt;
      idle = false;
      refusals = lock.tryAcquire() ? 0 : refusals + 1;
      if (refusals == 0) {
        try (lock) {
          if (queue.needsPolling()) {
            queue.poll();
          } else if (lingered) {
            thread = null;
            return;
          } else {
            idle = true;
          }
        }
      }
    }
  }
}
