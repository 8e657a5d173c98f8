package dev.shadegrown.runtime;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.LockSupport;

/**
 * Completes the futures that nobody joins, on a thread that runs while there are any. It lingers
 * before it submits, so that reads which are asked for together still leave together, and it never
 * waits for the device, which would hold up the user's own calls.
 */
final class Courier implements Runnable {
  private static final long FIRST_PAUSE_NANOS = 100_000;
  private static final long LONGEST_PAUSE_NANOS = 1_000_000;
  private static final int IDLE_PAUSES = 200;

  private final Context context;
  private final Deque<Read<?>> watched = new ArrayDeque<>();
  private boolean running;
  private long arrivals;

  Courier(Context context) {
    this.context = context;
  }

  void watch(Read<?> read) {
    while (!watched.isEmpty() && watched.getFirst().isDone()) {
      watched.removeFirst();
    }
    watched.addLast(read);
    arrivals++;
    if (!running) {
      running = true;
      Thread.ofPlatform().daemon().name("shadegrown-reads").start(this);
    }
  }

  @Override
  public void run() {
    long pause = FIRST_PAUSE_NANOS;
    long seen = -1;
    for (int idle = 0; ; ) {
      LockSupport.parkNanos(pause);
      synchronized (context) {
        idle = watched.isEmpty() ? idle + 1 : 0;
        if (idle > IDLE_PAUSES) {
          running = false;
          return;
        }
        if (seen != arrivals) {
          seen = arrivals;
          pause = FIRST_PAUSE_NANOS;
        } else {
          pause = Math.min(pause + pause / 4, LONGEST_PAUSE_NANOS);
        }
        if (!watched.isEmpty() && !context.isClosed()) {
          context.downloads.poll();
        }
      }
      deliver();
    }
  }

  /** Completes, in order, the futures whose reads have ended. Call it without the lock. */
  void deliver() {
    while (true) {
      Read<?> read;
      synchronized (context) {
        if (watched.isEmpty() || watched.getFirst().pieces > 0) {
          return;
        }
        read = watched.removeFirst();
      }
      read.deliver();
    }
  }
}
