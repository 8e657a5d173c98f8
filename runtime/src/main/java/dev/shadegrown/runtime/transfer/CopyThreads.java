package dev.shadegrown.runtime.transfer;

import dev.shadegrown.runtime.wgpu.Calls;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Shares a large copy among threads, since one core moves bytes more slowly than the bus does. They
 * are no executor's: those allocate for each task, and the common pool's join could run another
 * task of the user's inside the Gpu's lock.
 */
public final class CopyThreads {
  public static final int WORTHWHILE_BYTES = 256 << 10;

  private static final int SLICE_BYTES = 64 << 10;
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /**
   * Waking a thread takes as long as a chunk does, so with cores to spare it spins for the next.
   */
  private static final long SPIN_NANOS = CORES > 4 ? 400_000 : 0;

  private static final long LINGER_NANOS = 30_000_000_000L;
  private static final Worker[] WORKERS = new Worker[Math.min(CORES * 3 / 4, 11)];
  private static final Thread OTHER_THREAD = threads().unstarted(() -> {});
  private static volatile @Nullable Job latest;
  private static volatile long wokenAt = System.nanoTime();

  static {
    Arrays.setAll(WORKERS, _ -> new Worker());
  }

  public interface Slice {
    public void run(int from, int count);
  }

  /** Work that can be shared out any number of times, by one thread at a time. */
  public static final class Job {
    private final Slice work;

    /** Set last, so that whoever claims a slice sees the fields of the run that it belongs to. */
    private final AtomicInteger unclaimed = new AtomicInteger();

    private final AtomicInteger unfinished = new AtomicInteger();
    private int units;
    private int step;
    private @Nullable Thread owner;
    private volatile @Nullable Throwable failure;

    public Job(Slice work) {
      this.work = work;
    }

    /** Covers {@code [0, count)}, and returns or throws only when no thread is working on it. */
    public void run(int count, int unitBytes) {
      units = count;
      step = Math.max(1, SLICE_BYTES / unitBytes);
      owner = Thread.currentThread();
      failure = null;
      unfinished.set(Math.ceilDiv(units, step));
      unclaimed.set(unfinished.get());
      latest = this;
      try {
        wakeTwo();
      } finally {
        finish();
      }
      Throwable thrown = failure;
      if (thrown != null) {
        throw Calls.unchecked(thrown);
      }
    }

    private void finish() {
      drain();
      for (long start = System.nanoTime(); unfinished.get() > 0; Thread.onSpinWait()) {
        if (System.nanoTime() - start >= SPIN_NANOS) {
          LockSupport.park(this);
        }
      }
      latest = null;
    }

    private void drain() {
      for (int left = unclaimed.get(); left > 0; left = unclaimed.get()) {
        if (unclaimed.compareAndSet(left, left - 1)) {
          runSlice((Math.ceilDiv(units, step) - left) * step);
        }
      }
    }

    private void runSlice(int from) {
      Thread waiting = owner;
      try {
        work.run(from, Math.min(step, units - from));
      } catch (RuntimeException | Error e) {
        failure = e;
      } finally {
        if (unfinished.decrementAndGet() == 0 && !Thread.currentThread().equals(waiting)) {
          LockSupport.unpark(waiting);
        }
      }
    }
  }

  private enum State {
    ABSENT,
    ASLEEP,
    AWAKE
  }

  /** A place for a thread, which starts when it is needed and ends after a long sleep. */
  private static final class Worker implements Runnable {
    private final AtomicReference<State> state = new AtomicReference<>(State.ABSENT);
    private volatile @Nullable Thread thread;

    /** Returns false if it is awake already. */
    boolean wake() {
      State before = state.get() == State.AWAKE ? State.AWAKE : state.getAndSet(State.AWAKE);
      if (before == State.ABSENT) {
        threads().start(this);
      } else if (before == State.ASLEEP) {
        LockSupport.unpark(thread);
      }
      return before != State.AWAKE;
    }

    @Override
    public void run() {
      thread = Thread.currentThread();
      do {
        help();
        state.set(State.ASLEEP);
        long start = System.nanoTime();
        while (state.get() == State.ASLEEP
            && !Thread.interrupted()
            && System.nanoTime() - start < LINGER_NANOS) {
          LockSupport.parkNanos(LINGER_NANOS);
        }
      } while (!state.compareAndSet(State.ASLEEP, State.ABSENT));
    }
  }

  private CopyThreads() {}

  public static boolean canReach(MemorySegment segment) {
    return segment.isAccessibleBy(OTHER_THREAD);
  }

  /** Wakes the workers for a copy that is about to come, where they can spin until it does. */
  static void wake() {
    if (SPIN_NANOS > 0) {
      wokenAt = System.nanoTime();
      wakeTwo();
    }
  }

  private static Thread.Builder threads() {
    return Thread.ofPlatform()
        .daemon()
        .inheritInheritableThreadLocals(false)
        .name("shadegrown-copy");
  }

  /** Wakes up to two workers. Each does the same, so the caller pays for few of the wakings. */
  private static void wakeTwo() {
    int woken = 0;
    for (int i = 0; i < WORKERS.length && woken < 2; i++) {
      woken += WORKERS[i].wake() ? 1 : 0;
    }
  }

  private static void help() {
    long idleSince = System.nanoTime();
    if (idleSince - wokenAt < SPIN_NANOS) {
      wakeTwo();
    }
    do {
      Job job = latest;
      if (job != null && job.unclaimed.get() > 0) {
        wakeTwo();
        job.drain();
        idleSince = System.nanoTime();
      }
      Thread.onSpinWait();
    } while (System.nanoTime() - Math.max(idleSince, wokenAt) < SPIN_NANOS);
  }
}
