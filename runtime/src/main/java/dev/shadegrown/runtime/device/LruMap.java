package dev.shadegrown.runtime.device;

import java.util.LinkedHashMap;
import java.util.Map;

/** A map that forgets the entry which was least recently used, once it is over a size. */
public final class LruMap<K, V> extends LinkedHashMap<K, V> {
  private static final long serialVersionUID = 1;

  private final int capacity;

  public LruMap(int capacity) {
    super(16, 0.75f, true);
    this.capacity = capacity;
  }

  @Override
  protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
    return size() > capacity;
  }
}
