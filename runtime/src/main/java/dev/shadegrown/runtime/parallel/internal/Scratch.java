package dev.shadegrown.runtime.parallel.internal;

import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * A working buffer on loan. Returned ones are kept for each {@link Gpu}, since allocating and
 * zeroing a large buffer takes several times as long as sorting it. Its contents are whatever was
 * left.
 *
 * @param <T> {@code int[]} or {@code float[]}
 */
public final class Scratch<T> implements AutoCloseable {
  private static final int MAX_IDLE_BUFFERS = 16;
  private static final long MAX_IDLE_BYTES = 5L << 28;
  private static final Map<Gpu, Deque<Scratch<?>>> IDLE =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Deque<Scratch<?>> idle;
  private final Class<T> type;
  private final GpuBuffer<T> whole;
  private GpuBuffer<T> lent;
  private long thread = Thread.currentThread().threadId();

  private Scratch(Deque<Scratch<?>> idle, Class<T> type, GpuBuffer<T> whole) {
    this.idle = idle;
    this.type = type;
    this.whole = whole;
    lent = whole;
  }

  /** Borrows a buffer of ints. */
  public static Scratch<int[]> ints(Gpu gpu, int length) {
    return of(gpu, int[].class, length);
  }

  /** Borrows a buffer, reusing one of up to twice the length. */
  @SuppressWarnings("unchecked") // Its type is compared first.
  public static <T> Scratch<T> of(Gpu gpu, Class<T> type, int length) {
    Deque<Scratch<?>> idle = IDLE.computeIfAbsent(gpu, _ -> new ArrayDeque<>());
    synchronized (idle) {
      for (Iterator<Scratch<?>> each = idle.iterator(); each.hasNext(); ) {
        Scratch<T> kept = (Scratch<T>) each.next();
        if (kept.type == type
            && length <= kept.whole.length()
            && kept.whole.length() <= 2L * length) {
          each.remove();
          kept.changeThread();
          kept.lent = kept.lent.length() == length ? kept.lent : kept.whole.slice(0, length);
          return kept;
        }
      }
    }
    return new Scratch<>(idle, type, gpu.buffer(type, length));
  }

  /** Frees the buffers that are kept for a device. */
  public static void release(Gpu gpu) {
    trim(IDLE.getOrDefault(gpu, new ArrayDeque<>()), 0);
  }

  /** Returns the buffer, which has the length that was asked for. */
  public GpuBuffer<T> buffer() {
    return lent;
  }

  @Override
  public void close() {
    synchronized (idle) {
      idle.addFirst(this);
      trim(idle, MAX_IDLE_BUFFERS);
    }
  }

  /** What another thread left in it may be the result of a failure, which is not this one's. */
  private void changeThread() {
    if (thread != Thread.currentThread().threadId()) {
      thread = Thread.currentThread().threadId();
      whole.clear();
    }
  }

  private long bytes() {
    return 4L * whole.length();
  }

  private static void trim(Deque<Scratch<?>> idle, int count) {
    synchronized (idle) {
      long bytes = 0;
      for (Scratch<?> kept : idle) {
        bytes += kept.bytes();
      }
      while (idle.size() > count || bytes > MAX_IDLE_BYTES) {
        bytes -= idle.getLast().bytes();
        idle.removeLast().whole.close();
      }
    }
  }
}
