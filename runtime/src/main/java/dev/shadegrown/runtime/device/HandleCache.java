package dev.shadegrown.runtime.device;

import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Native objects that can be made again, of which the least recently used are released. wgpu keeps
 * one alive for as long as recorded commands need it, so only a bundle's encoder, which holds plain
 * ids, must not see a {@link #trim}.
 *
 * <p>A program that cycles through more objects than fit would make each one again every time. So
 * the cache grows, up to its limit, whenever a key that it recently dropped comes back.
 */
public final class HandleCache {
  /** One object. Whoever remembers it must ask the cache again once it is released. */
  public final class Entry extends NativeObject {
    private final Object key;
    private final long handle;
    private final Wgpu releaser;
    private final int weight;
    private final List<? extends NativeObject> held;
    private long usedAt = ++uses;
    private boolean released;

    private Entry(
        Object key, long handle, Wgpu releaser, int weight, List<? extends NativeObject> held) {
      this.key = key;
      this.handle = handle;
      this.releaser = releaser;
      this.weight = weight;
      this.held = held;
    }

    /** Returns the native object, and counts that as a use. */
    public long use() {
      usedAt = ++uses;
      return handle;
    }

    public boolean isReleased() {
      return released;
    }

    void release() {
      if (!released) {
        released = true;
        entries.remove(key);
        total -= weight;
        held.forEach(object -> object.removeDependent(this));
        releaseDependents();
        releaser.call(handle);
      }
    }
  }

  private final Map<Object, Entry> entries = new HashMap<>();

  /** The hashes of dropped keys: the keys themselves would keep shaders and their classes alive. */
  private final Map<Integer, Boolean> dropped;

  private final int limit;
  private int capacity;
  private long total;
  private long uses;

  HandleCache(int capacity, int limit) {
    this.capacity = capacity;
    this.limit = limit;
    dropped = new LruMap<>(limit - capacity);
  }

  public @Nullable Entry find(Object key) {
    Entry entry = entries.get(key);
    if (entry != null) {
      entry.usedAt = ++uses;
    }
    return entry;
  }

  public Entry add(Object key, long handle, Wgpu releaser) {
    return add(key, handle, releaser, 1, List.of());
  }

  /** Adds an object that counts for {@code weight}, and that goes with any of those it holds. */
  public Entry add(
      Object key, long handle, Wgpu releaser, int weight, List<? extends NativeObject> held) {
    Entry entry = new Entry(key, handle, releaser, weight, held);
    entries.put(key, entry);
    total += weight;
    for (NativeObject object : held) {
      object.addDependent(entry);
    }
    if (!dropped.isEmpty() && dropped.remove(key.hashCode()) != null) {
      capacity = Math.min(limit, capacity + 2 * weight);
    }
    return entry;
  }

  /** Drops a quarter at once when it is over capacity, so that the sorting is rare. */
  public void trim() {
    if (total > capacity) {
      List<Entry> byAge = new ArrayList<>(entries.values());
      byAge.sort(Comparator.comparingLong(entry -> entry.usedAt));
      // The newest stays whatever it weighs, since the command being recorded is about to use it.
      for (int i = 0; i < byAge.size() - 1 && total > capacity - capacity / 4; i++) {
        dropped.put(byAge.get(i).key.hashCode(), true);
        byAge.get(i).release();
      }
    }
  }

  void clear() {
    for (Entry entry : List.copyOf(entries.values())) {
      entry.release();
    }
  }
}
