package dev.shadegrown.internal.cpu;

import dev.shadegrown.IVec3;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of an entry over all its items or workgroups. */
public final class Dispatch {
  /** Items that are scrambled among themselves; few enough to keep memory access local. */
  private static final int BLOCK = 256;

  private Dispatch() {}

  /**
   * Runs the named entry, or the default one; {@code count} is workgroups unless it has an index.
   */
  public static void run(Object shader, @Nullable String name, IVec3 count, boolean byWorkgroups) {
    Entry entry = Entry.of(shader.getClass(), name, byWorkgroups);
    if (byWorkgroups && entry.indexed > 0) {
      throw new IllegalArgumentException(
          entry.method.getName()
              + " has an @Index, so it counts items and not workgroups; use Cpu.run");
    }
    if (count.lessThan(0).any()) {
      throw new IllegalArgumentException(
          "counts cannot be negative, but are " + Arrays.toString(count.toArray()));
    }
    for (int axis = entry.indexed; axis > 0 && axis < 3; axis++) {
      if (count.get(axis) != 1) {
        throw new IllegalArgumentException(
            "the @Index of "
                + entry.method.getName()
                + " has "
                + entry.indexed
                + " dimension(s), but the counts are "
                + Arrays.toString(count.toArray())
                + "; make it an IVec"
                + (axis + 1));
      }
    }
    if (entry.seesWorkgroups) {
      workgroups(entry, shader, count);
    } else {
      items(entry, shader, count);
    }
  }

  private static void items(Entry entry, Object shader, IVec3 count) {
    Entry.Invocation invocation = new Entry.Invocation(shader, count, IVec3.ONE);
    long total = volume(count);
    long blocks = (total + BLOCK - 1) / BLOCK;
    Scramble blockOrder = new Scramble(blocks, 0);
    int[] whole = order((int) Math.min(total, BLOCK));
    for (long i = 0; i < blocks; i++) {
      long start = blockOrder.at(i) * BLOCK;
      int[] offsets = total - start >= whole.length ? whole : order((int) (total - start));
      block(entry, invocation, position(start, count), count, offsets);
    }
  }

  private static void block(
      Entry entry, Entry.Invocation invocation, IVec3 start, IVec3 count, int[] offsets) {
    for (int offset : offsets) {
      long x = (long) start.x() + offset;
      if (x < count.x()) {
        invocation.x = (int) x;
        invocation.y = start.y();
        invocation.z = start.z();
      } else {
        long row = start.y() + x / count.x();
        invocation.x = (int) (x % count.x());
        invocation.y = (int) (row % count.y());
        invocation.z = (int) (start.z() + row / count.y());
      }
      entry.invoke(invocation);
    }
  }

  private static void workgroups(Entry entry, Object shader, IVec3 count) {
    IVec3 size = entry.workgroupSize(shader);
    IVec3 groups = entry.indexed > 0 ? count.div(size).add(count.rem(size).sign()) : count;
    IVec3[] locals = new IVec3[Math.toIntExact(volume(size))];
    Arrays.setAll(locals, lane -> position(lane, size));
    Entry.Invocation invocation = new Entry.Invocation(shader, groups, size);
    Supplier<Object[]> memory = SharedMemory.of(entry.method);
    long total = volume(groups);
    Scramble order = new Scramble(total, 0);
    try (Scheduler scheduler = new Scheduler(locals.length)) {
      for (long i = 0; i < total; i++) {
        invocation.group = position(order.at(i), groups);
        invocation.shared = memory.get();
        IVec3 origin = invocation.group.mul(size);
        scheduler.run(
            lane -> {
              IVec3 global = origin.add(locals[lane]);
              if (entry.indexed == 0 || global.toUVec3().lessThan(count.toUVec3()).all()) {
                invocation.x = global.x();
                invocation.y = global.y();
                invocation.z = global.z();
                invocation.lane = lane;
                entry.invoke(invocation);
              }
            });
      }
    }
  }

  private static int[] order(int count) {
    Scramble scramble = new Scramble(count, 0);
    int[] order = new int[count];
    Arrays.setAll(order, i -> (int) scramble.at(i));
    return order;
  }

  private static long volume(IVec3 size) {
    return Math.multiplyExact((long) size.x() * size.y(), size.z());
  }

  private static IVec3 position(long index, IVec3 size) {
    long row = index / size.x();
    return new IVec3((int) (index % size.x()), (int) (row % size.y()), (int) (row / size.y()));
  }
}
