package dev.shadegrown.runtime.device;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * The open resources of a device. It frees those that the program has dropped without closing them.
 * The collector cannot see device memory, so it is asked to run when much is open; that mark
 * doubles whenever it does not help, so a program that closes what it opens meets few such
 * collections.
 */
public final class Allocations {
  private static final long FIRST_MARK = 512L << 20;

  /** What a resource counts for beside its contents, so that many small ones also add up. */
  private static final long OVERHEAD = 16 << 10;

  /** Holds on to resources only to save work, and so must let go before a collection. */
  public interface Cache {
    void clear();
  }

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
  private final Set<Allocation> open = new LinkedHashSet<>();
  private final Set<Cache> caches = Collections.newSetFromMap(new WeakHashMap<>());
  private long weight;
  private long mark = FIRST_MARK;

  /** Frees an allocation some time after {@code anchor} is collected. */
  public void watch(Object anchor, Allocation allocation) {
    watches.put(allocation, new Watch(anchor, allocation, dropped));
    weight += allocation.bytes() + OVERHEAD;
  }

  public void watch(Cache cache) {
    caches.add(cache);
  }

  void add(Allocation allocation) {
    open.add(allocation);
  }

  void remove(Allocation released) {
    open.remove(released);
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
      caches.forEach(Cache::clear);
      System.gc();
      for (Watch watch : List.copyOf(watches.values())) {
        if (watch.refersTo(null)) {
          watch.allocation.close();
        }
      }
      mark = Math.max(mark, 2 * weight);
    }
  }

  /** The lineages of those that a command has changed since a tick. */
  List<Lineage> changedSince(long tick) {
    return open.stream().filter(each -> each.changedAt >= tick).map(each -> each.lineage).toList();
  }

  void releaseAll() {
    for (Allocation allocation : List.copyOf(open)) {
      allocation.release();
    }
  }
}
