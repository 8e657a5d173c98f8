package dev.shadegrown.internal.cpu;

import dev.shadegrown.IVec3;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of an entry over all its items or workgroups. */
public final class Dispatch {
  /** Items that are scrambled among themselves; few enough to keep memory access local. */
  private static final int BOX = 1 << ItemLoop.BITS;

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
    HalfRounding.around(
        FallbackTextures.fill(shader),
        rounded -> {
          if (entry.seesWorkgroups) {
            long total = volume(groups(entry, rounded, count));
            workgroups(entry, rounded, count, total, new Permutation(total, 0)::at);
          } else {
            items(entry, rounded, count);
          }
        });
  }

  /** Takes the boxes that tile the items in a scrambled order, and the items of each in another. */
  private static void items(Entry entry, Object shader, IVec3 count) {
    if (count.equal(0).any()) {
      return;
    }
    int width = Math.min(count.x(), BOX);
    int height = Math.min(count.y(), BOX / width);
    IVec3 box = new IVec3(width, height, Math.min(count.z(), BOX / (width * height)));
    IVec3 boxes = covering(count, box);
    long total = volume(boxes);
    Permutation order = new Permutation(total, 0);
    Map<IVec3, int[]> orders = new HashMap<>();
    for (long i = 0; i < total; i++) {
      IVec3 corner = position(order.at(i), boxes).mul(box);
      IVec3 size = box.min(count.sub(corner));
      entry.invoke(shader, corner, orders.computeIfAbsent(size, Dispatch::offsets));
    }
  }

  private static int[] offsets(IVec3 box) {
    int[] offsets = new int[(int) volume(box)];
    Permutation order = new Permutation(offsets.length, 0);
    Arrays.setAll(offsets, i -> ItemLoop.offset(position(order.at(i), box)));
    return offsets;
  }

  /** The workgroups on each axis. */
  static IVec3 groups(Entry entry, Object shader, IVec3 count) {
    return entry.indexed > 0 ? covering(count, entry.workgroupSize(shader)) : count;
  }

  /** Runs {@code total} workgroups, whose numbers {@code order} gives. */
  static void workgroups(
      Entry entry, Object shader, IVec3 count, long total, LongUnaryOperator order) {
    IVec3 size = entry.workgroupSize(shader);
    IVec3 groups = groups(entry, shader, count);
    IVec3[] locals = new IVec3[Math.toIntExact(volume(size))];
    Arrays.setAll(locals, lane -> position(lane, size));
    Supplier<Object[]> memory = SharedMemory.of(entry.method);
    try (Scheduler scheduler = new Scheduler(locals.length)) {
      for (long i = 0; i < total; i++) {
        var group =
            new Invocation.Group(
                position(order.applyAsLong(i), groups), size, groups, memory.get());
        IVec3 origin = group.id().mul(size);
        scheduler.run(
            lane -> {
              IVec3 global = origin.add(locals[lane]);
              if (entry.indexed == 0 || global.toUVec3().lessThan(count.toUVec3()).all()) {
                entry.invoke(
                    new Invocation(shader, global.x(), global.y(), global.z(), lane, group));
              }
            });
      }
    }
  }

  /** How many boxes it takes to cover a count, along each axis. */
  private static IVec3 covering(IVec3 count, IVec3 box) {
    return count.div(box).add(count.rem(box).sign());
  }

  static long volume(IVec3 size) {
    return Math.multiplyExact((long) size.x() * size.y(), size.z());
  }

  static IVec3 position(long index, IVec3 size) {
    long row = index / size.x();
    return new IVec3((int) (index % size.x()), (int) (row % size.y()), (int) (row / size.y()));
  }
}
