package dev.shadegrown.runtime;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * Frees the resources that the program has dropped without closing them. The collector cannot see
 * device memory, so it is asked to run when much is open; that mark doubles whenever it does not
 * help, so a program that closes what it opens meets few such collections.
 */
final class Orphans {
  private static final long FIRST_MARK = 512L << 20;

  /** What a resource counts for beside its contents, so that many small ones also add up. */
  private static final long OVERHEAD = 16 << 10;

  /** An allocation, and the object that all the user's handles to it keep alive. */
  private static final class Watch extends WeakReference<Object> {
    final Allocation allocation;

    Watch(Object anchor, Allocation allocation, ReferenceQueue<Object> queue) {
      super(anchor, queue);
      this.allocation = allocation;
    }
  }

  private final ReferenceQueue<Object> dropped = new ReferenceQueue<>();
  private final Map<Allocation, Watch> watches = new HashMap<>();
  private final Set<DrawCache> caches = Collections.newSetFromMap(new WeakHashMap<>());
  private long weight;
  private long mark = FIRST_MARK;

  void watch(Object anchor, Allocation allocation) {
    watches.put(allocation, new Watch(anchor, allocation, dropped));
    weight += allocation.bytes() + OVERHEAD;
  }

  /** Notes a cache, which must not keep alive what the program has dropped. */
  void watch(DrawCache cache) {
    caches.add(cache);
  }

  void forget(Allocation released) {
    if (watches.remove(released) != null) {
      weight -= released.bytes() + OVERHEAD;
    }
  }

  /** Call it as the user creates a resource, and never inside another operation. */
  void reclaim() {
    for (Reference<?> watch = dropped.poll(); watch != null; watch = dropped.poll()) {
      ((Watch) watch).allocation.close();
    }
    if (weight > mark) {
      caches.forEach(DrawCache::clear);
      System.gc();
      for (Watch watch : List.copyOf(watches.values())) {
        if (watch.refersTo(null)) {
          watch.allocation.close();
        }
      }
      mark = Math.max(mark, 2 * weight);
    }
  }
}
