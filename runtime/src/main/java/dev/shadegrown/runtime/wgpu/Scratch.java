package dev.shadegrown.runtime.wgpu;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Native memory for the arguments of one call. It reuses its bytes and its {@link Struct} cursors,
 * which are therefore good only until the next {@link #begin}. Not thread-safe.
 */
public final class Scratch {
  private static final int CAPACITY = 256 << 10;

  final ByteBuffer bytes = Memory.allocate(CAPACITY);
  final MemorySegment segment = MemorySegment.ofBuffer(bytes);
  private final Map<Class<?>, Pool> pools = new HashMap<>();
  private int usedBytes;
  private long calls;

  /** The cursors of one type, and how many of them a call has taken. */
  private static final class Pool {
    final List<Struct<?>> cursors = new ArrayList<>();
    long call;
    int taken;
  }

  /** Drops everything made so far and returns a zeroed struct. */
  public <T extends Struct<T>> T begin(Class<T> type) {
    usedBytes = 0;
    calls++;
    return struct(type);
  }

  /** One more zeroed struct. */
  public <T extends Struct<T>> T struct(Class<T> type) {
    return array(type, 1);
  }

  /** The first of {@code count} zeroed structs. */
  <T extends Struct<T>> T array(Class<T> type, int count) {
    T first = cursor(type);
    return first.moveTo(this, allocate(first.size * count));
  }

  <T extends Struct<T>> T cursor(Class<T> type) {
    Pool pool = pools.get(type);
    if (pool == null) {
      pool = new Pool();
      pools.put(type, pool);
    }
    if (pool.call != calls) {
      pool.call = calls;
      pool.taken = 0;
    }
    if (pool.taken == pool.cursors.size()) {
      try {
        pool.cursors.add(type.getDeclaredConstructor().newInstance());
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(type.getName(), e);
      }
    }
    return type.cast(pool.cursors.get(pool.taken++));
  }

  /** Returns the offset of some zeroed bytes. */
  int allocate(int size) {
    int offset = usedBytes;
    usedBytes += (size + 7) & ~7;
    for (int i = offset; i < usedBytes; i += 8) {
      bytes.putLong(i, 0);
    }
    return offset;
  }

  long address(int offset) {
    return segment.address() + offset;
  }
}
