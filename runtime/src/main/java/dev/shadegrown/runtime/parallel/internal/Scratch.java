package dev.shadegrown.runtime.parallel.internal;

import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Working buffers on loan, until this is closed. Returned ones are kept for each {@link Gpu}, since
 * allocating and zeroing a large buffer takes several times as long as sorting it. Their contents
 * are whatever was left.
 */
public final class Scratch implements AutoCloseable {
  private static final int MAX_IDLE_BUFFERS = 32;
  private static final long MAX_IDLE_BYTES = 5L << 28;
  private static final Map<Gpu, Deque<Kept>> IDLE =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** It must not refer to its {@link Gpu}, which is a weak key. */
  private record Kept(ElementType type, GpuBuffer<?> buffer, long thread) {
    long bytes() {
      return (long) Integer.BYTES * type.width() * buffer.length();
    }
  }

  private final Gpu gpu;
  private final Deque<Kept> idle;
  private final List<Kept> borrowed = new ArrayList<>();

  Scratch(Gpu gpu) {
    this.gpu = gpu;
    idle = IDLE.computeIfAbsent(gpu, _ -> new ArrayDeque<>());
  }

  /** Frees the buffers that are kept for a device. */
  public static void release(Gpu gpu) {
    trim(IDLE.getOrDefault(gpu, new ArrayDeque<>()), 0);
  }

  Elements ints(int length) {
    return borrow(ElementType.INT, length);
  }

  Elements copyOf(Elements source) {
    Elements copy = borrow(source.type, source.length());
    source.copyTo(0, copy, 0, source.length());
    return copy;
  }

  /** Borrows a buffer, reusing one of up to twice the length. */
  Elements borrow(ElementType type, int length) {
    long thread = Thread.currentThread().threadId();
    Kept kept = take(type, length);
    GpuBuffer<?> whole = kept == null ? gpu.buffer(type.arrayClass(), length) : kept.buffer;
    borrowed.add(new Kept(type, whole, thread));
    if (kept != null && kept.thread != thread) {
      // What another thread left in it may be the result of a failure, which is not this one's.
      whole.clear();
    }
    return Elements.of(gpu, whole, "scratch").slice(0, length);
  }

  @Override
  public void close() {
    synchronized (idle) {
      // So that the same calls get the same buffers again, whose bind groups are cached.
      borrowed.reversed().forEach(idle::addFirst);
      trim(idle, MAX_IDLE_BUFFERS);
    }
  }

  private @Nullable Kept take(ElementType type, int length) {
    synchronized (idle) {
      for (Iterator<Kept> each = idle.iterator(); each.hasNext(); ) {
        Kept kept = each.next();
        int held = kept.buffer.length();
        if (kept.type == type && length <= held && held <= 2L * length) {
          each.remove();
          return kept;
        }
      }
      return null;
    }
  }

  private static void trim(Deque<Kept> idle, int count) {
    synchronized (idle) {
      long bytes = 0;
      for (Kept kept : idle) {
        bytes += kept.bytes();
      }
      while (idle.size() > count || bytes > MAX_IDLE_BYTES) {
        bytes -= idle.getLast().bytes();
        idle.removeLast().buffer.close();
      }
    }
  }
}
