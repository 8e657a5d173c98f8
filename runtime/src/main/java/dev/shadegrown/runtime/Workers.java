package dev.shadegrown.runtime;

import dev.shadegrown.runtime.internal.Calls;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Shares a large copy among threads, since one core moves bytes more slowly than the bus does. They
 * are not the common pool's: its join could run another task of the user's inside the Gpu's lock.
 */
final class Workers {
  static final int WORTHWHILE_BYTES = 256 << 10;

  private static final int SLICE_BYTES = 64 << 10;
  private static final int CORES = Runtime.getRuntime().availableProcessors();
  private static final int HELPERS = Math.min(CORES * 3 / 4, 11);

  /**
   * Waking a thread takes as long as a chunk does, so with cores to spare it spins for the next.
   */
  private static final long SPIN_NANOS = CORES > 4 ? 400_000 : 0;

  private static final Executor POOL =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().daemon().name("shadegrown-copy-", 1).factory());
  private static final Thread STRANGER =
      Thread.ofPlatform().inheritInheritableThreadLocals(false).unstarted(() -> {});
  private static final AtomicInteger AWAKE = new AtomicInteger();

  private static volatile @Nullable Job latest;
  private static volatile long rousedAt = System.nanoTime();

  interface Slice {
    void run(int from, int count);
  }

  private static final class Job {
    final Slice work;
    final int units;
    final int step;
    final int slices;
    final AtomicInteger next = new AtomicInteger();
    final Semaphore done = new Semaphore(0);
    volatile @Nullable Throwable failure;

    Job(Slice work, int units, int step) {
      this.work = work;
      this.units = units;
      this.step = step;
      slices = Math.ceilDiv(units, step);
    }

    boolean hasWork() {
      return next.get() < slices;
    }

    void drain() {
      for (int i = next.getAndIncrement(); i < slices; i = next.getAndIncrement()) {
        try {
          work.run(i * step, Math.min(step, units - i * step));
        } catch (RuntimeException | Error e) {
          failure = e;
        } finally {
          done.release();
        }
      }
    }
  }

  private Workers() {}

  static boolean canReach(MemorySegment segment) {
    return segment.isAccessibleBy(STRANGER);
  }

  /** Wakes the helpers for a copy that is about to come, where they can spin until it does. */
  static void rouse() {
    if (SPIN_NANOS > 0) {
      rousedAt = System.nanoTime();
      recruit();
    }
  }

  /** Covers {@code [0, units)}, and returns or throws only when no thread is working on it. */
  static void split(int units, int unitBytes, Slice work) {
    Job job = new Job(work, units, Math.max(1, SLICE_BYTES / unitBytes));
    latest = job;
    recruit();
    job.drain();
    for (long start = System.nanoTime();
        job.done.availablePermits() < job.slices && System.nanoTime() - start < SPIN_NANOS; ) {
      Thread.onSpinWait();
    }
    job.done.acquireUninterruptibly(job.slices);
    latest = null;
    Throwable failure = job.failure;
    if (failure != null) {
      throw Calls.unchecked(failure);
    }
  }

  /** Wakes up to two helpers. Each does the same, so the caller pays for few of the wakings. */
  private static void recruit() {
    for (int i = 0; i < 2 && AWAKE.get() < HELPERS; i++) {
      AWAKE.incrementAndGet();
      POOL.execute(Workers::help);
    }
  }

  private static void help() {
    try {
      long idleSince = System.nanoTime();
      if (idleSince - rousedAt < SPIN_NANOS) {
        recruit();
      }
      do {
        Job job = latest;
        if (job != null && job.hasWork()) {
          recruit();
          job.drain();
          idleSince = System.nanoTime();
        }
        Thread.onSpinWait();
      } while (System.nanoTime() - Math.max(idleSince, rousedAt) < SPIN_NANOS);
    } finally {
      AWAKE.decrementAndGet();
    }
  }
}
