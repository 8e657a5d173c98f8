package dev.shadegrown.runtime;

import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The native bind groups of a device, by layout and resources, so that ping-pong makes two. */
final class BindGroups {
  private static final int CAPACITY = 64 << 10;

  /**
   * lavapipe maps memory for each, and crashes when Linux refuses a process its 65,531st mapping.
   */
  private static final int SOFTWARE_CAPACITY = 16 << 10;

  /**
   * The words that tell one bind group from another. A probe is refilled; a stored key never is.
   */
  static final class Key {
    final long[] words;

    Key(long[] words) {
      this.words = words;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that && Arrays.equals(words, that.words);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(words);
    }
  }

  static final class Entry {
    final long handle;
    boolean released;
    private final Key key;
    private final List<Allocation> held;

    private Entry(long handle, Key key, List<Allocation> held) {
      this.handle = handle;
      this.key = key;
      this.held = held;
    }
  }

  private final Map<Key, Entry> entries = new HashMap<>();
  private final int capacity;

  BindGroups(Adapter adapter) {
    capacity = adapter.isSoftware() ? SOFTWARE_CAPACITY : CAPACITY;
  }

  @Nullable Entry find(Key probe) {
    return entries.get(probe);
  }

  Entry add(Key probe, long handle, List<Allocation> held) {
    Entry entry = new Entry(handle, new Key(probe.words.clone()), held);
    entries.put(entry.key, entry);
    for (Allocation allocation : held) {
      allocation.bindGroups.add(entry);
    }
    return entry;
  }

  /** Releases those that would keep a closed resource alive. */
  void evict(Allocation closed) {
    for (Entry entry : List.copyOf(closed.bindGroups)) {
      release(entry);
    }
  }

  /** Starts afresh when there are too many; those in use are made again. */
  void trim() {
    if (entries.size() > capacity) {
      clear();
    }
  }

  void clear() {
    for (Entry entry : List.copyOf(entries.values())) {
      release(entry);
    }
  }

  private void release(Entry entry) {
    entry.released = true;
    entries.remove(entry.key);
    for (Allocation allocation : entry.held) {
      allocation.bindGroups.remove(entry);
    }
    Wgpu.BIND_GROUP_RELEASE.call(entry.handle);
  }
}
