package dev.shadegrown.runtime.device;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Keeps a queue's tasks going while the program does something else, on a thread of its own. */
final class QueuePoller implements Runnable {
  /** Starting a thread costs as much as a small read, so it stays for the next task. */
  private static final long LINGER_NANOS = 2_000_000_000L;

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
    while (true) {
      long seen = wokenAt;
      LockSupport.parkNanos(idle ? LINGER_NANOS : queue.pauseAfter(System.nanoTime() - seen));
      boolean lingered = idle && seen == wokenAt;
      idle = false;
      // Whoever holds the lock for long is waiting, and so polls.
      if (lock.tryAcquire()) {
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
