package dev.shadegrown.runtime;

import dev.shadegrown.runtime.internal.Calls;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Shares a large copy among threads, since one core moves bytes more slowly than the bus does. They
 * are not the common pool's: its join could run another task of the user's inside the Gpu's lock.
 */
final class Workers {
  static final int WORTHWHILE_BYTES = 1 << 20;

  private static final int SLICE_BYTES = 256 << 10;
  private static final int HELPERS = Math.min(Runtime.getRuntime().availableProcessors(), 8) - 1;
  private static final Executor POOL =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().daemon().name("shadegrown-copy-", 1).factory());
  private static final Thread STRANGER =
      Thread.ofPlatform().inheritInheritableThreadLocals(false).unstarted(() -> {});

  interface Slice {
    void run(int from, int count);
  }

  private Workers() {}

  static boolean canReach(MemorySegment segment) {
    return segment.isAccessibleBy(STRANGER);
  }

  /** Covers {@code [0, units)}, and returns or throws only when no thread is working on it. */
  static void split(int units, int unitBytes, Slice work) {
    int step = Math.max(1, SLICE_BYTES / unitBytes);
    int slices = Math.ceilDiv(units, step);
    var next = new AtomicInteger();
    var done = new Semaphore(0);
    var failure = new AtomicReference<@Nullable Throwable>();
    Runnable drain =
        () -> {
          for (int i = next.getAndIncrement(); i < slices; i = next.getAndIncrement()) {
            try {
              work.run(i * step, Math.min(step, units - i * step));
            } catch (RuntimeException | Error e) {
              failure.compareAndSet(null, e);
            } finally {
              done.release();
            }
          }
        };
    for (int i = 0; i < Math.min(HELPERS, slices - 1); i++) {
      POOL.execute(drain);
    }
    drain.run();
    done.acquireUninterruptibly(slices);
    Throwable thrown = failure.get();
    if (thrown != null) {
      throw Calls.unchecked(thrown);
    }
  }
}
