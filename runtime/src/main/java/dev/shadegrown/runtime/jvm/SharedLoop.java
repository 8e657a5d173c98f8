package dev.shadegrown.runtime.jvm;

import dev.shadegrown.runtime.wgpu.Calls;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A loop that the caller runs, and that threads of the common pool may join. Ranges of turns are
 * taken in order, so every turn before a failing one runs, and the earliest failure is the one that
 * the plain loop would throw. The caller waits only for threads that have taken a range, so a busy
 * pool cannot hold it up.
 */
final class SharedLoop {
  /** The threads that can work on one loop, with the caller. */
  static final int THREADS =
      Math.min(
          Runtime.getRuntime().availableProcessors(), ForkJoinPool.getCommonPoolParallelism() + 1);

  /** About what it takes to wake a thread. */
  private static final long WAKE_NANOS = 30_000;

  /** A range stops growing once it takes this long, so that an interrupt is soon seen. */
  private static final long RANGE_NANOS = 4_000_000;

  /** One thread's part in the work. */
  interface Worker {
    void run(long from, long to);

    /** Called on the caller's thread, after every thread has stopped. */
    default void finish() {}
  }

  /** What the loop runs. */
  interface Body {
    /**
     * Whether threads may share the remaining turns. The caller asks again, ever more rarely, until
     * they may.
     *
     * @param nanos what those turns would take one thread; NaN if that is not known
     */
    boolean share(double nanos);

    /** The worker of another thread; null if it cannot have one. */
    @Nullable Worker helper();
  }

  private final long turns;
  private final Body body;
  private final Thread caller = Thread.currentThread();
  private final AtomicLong next = new AtomicLong();

  /** Set before the first helper starts. */
  private @Nullable Helpers helpers;

  private long failedAt = Long.MAX_VALUE;
  private @Nullable Throwable failure;

  SharedLoop(long turns, Body body) {
    this.turns = turns;
    this.body = body;
  }

  /**
   * Runs all turns, and returns the nanoseconds that one took the caller. If those of an earlier
   * run say that this is short, it asks for help only once that has proved wrong.
   */
  double run(Worker own, double nanosPerTurn) {
    double measured = work(own, nanosPerTurn, THREADS > 1 && turns > 1);
    if (helpers != null) {
      helpers.finish();
    }
    if (failure != null) {
      throw Calls.unchecked(failure);
    }
    return measured;
  }

  /** Its result leaves out the cost of sharing, which would make every shared run seem long. */
  private double work(Worker worker, double nanosPerTurn, boolean mayAsk) {
    boolean brief = nanosPerTurn * (double) turns < WAKE_NANOS;
    long patience = !mayAsk ? Long.MAX_VALUE : brief ? WAKE_NANOS : 0;
    // A range costs as much as a thousand light turns, so a brief run has only two.
    int growth = brief ? 64 : 8;
    long size = brief ? turns / growth + 1 : 1;
    long start = System.nanoTime();
    long done = 0;
    long busy = 0;
    long from = turns;
    try {
      for (long now = start; next.get() < turns; ) {
        from = turns;
        if (Thread.currentThread().equals(caller) && caller.isInterrupted()) {
          throw new CancellationException("the thread was interrupted while it ran a shader");
        } else if (now - start >= patience) {
          double each = done == 0 ? nanosPerTurn : (double) busy / (double) done;
          if (body.share(each * (double) (turns - done))) {
            helpers = new Helpers();
            helpers.startOne();
          }
          now = System.nanoTime();
          patience = helpers != null ? Long.MAX_VALUE : 4 * (now - start) + WAKE_NANOS;
          size = done == 0 ? size : Math.min(size, 8 * done);
          growth = 8;
        }
        from = next.get();
        // Smaller ranges near the end let all threads finish together.
        long share = helpers == null ? turns - from : (turns - from) / (2L * THREADS);
        long to = from + Math.max(1, Math.min(size, share));
        if (from < turns && next.compareAndSet(from, to)) {
          worker.run(from, to);
          long before = now;
          now = System.nanoTime();
          busy += now - before;
          done += to - from;
          size = now - before < RANGE_NANOS / 4 ? Math.min(size * growth, turns) : to - from;
        }
      }
    } catch (Throwable thrown) {
      fail(from, thrown);
    }
    return (double) busy / (double) done;
  }

  private synchronized void fail(long from, Throwable thrown) {
    next.set(turns);
    if (from < failedAt) {
      failedAt = from;
      failure = thrown;
    }
  }

  /** The threads that join the caller. */
  private final class Helpers {
    private final AtomicInteger unstarted = new AtomicInteger(THREADS - 1);
    private final AtomicInteger working = new AtomicInteger();
    private final Queue<Worker> workers = new ConcurrentLinkedQueue<>();

    void startOne() {
      if (unstarted.getAndDecrement() > 0) {
        ForkJoinPool.commonPool().execute(this::help);
      }
    }

    private void help() {
      long start = System.nanoTime();
      Worker worker = next.get() < turns ? body.helper() : null;
      if (worker == null) {
        return;
      }
      working.incrementAndGet();
      try {
        if (next.get() < turns) {
          workers.add(worker);
          startOne();
          // Large partial results are as slow to merge as to make, so such helpers join one by
          // one, for as long as there is work left.
          if (System.nanoTime() - start < WAKE_NANOS) {
            startOne();
          }
          var _ = work(worker, Double.NaN, false);
        }
      } finally {
        if (working.decrementAndGet() == 0) {
          LockSupport.unpark(caller);
        }
      }
    }

    /** Waits for those that are at work; all that they wrote is then visible to the caller. */
    void finish() {
      boolean interrupted = false;
      for (long start = System.nanoTime(); working.get() > 0; Thread.onSpinWait()) {
        if (System.nanoTime() - start > WAKE_NANOS) {
          LockSupport.park(this);
          interrupted |= Thread.interrupted();
        }
      }
      if (interrupted) {
        caller.interrupt();
      }
      workers.forEach(Worker::finish);
    }
  }
}
