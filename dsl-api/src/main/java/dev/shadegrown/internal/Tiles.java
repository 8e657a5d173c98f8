package dev.shadegrown.internal;

import static dev.shadegrown.Builtins.workgroupBarrier;

import dev.shadegrown.IVec2;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/**
 * What the runtime's reduce, scan and sort share. It is here because users' reductions are compiled
 * with this source. Each workgroup takes one tile of consecutive elements, and no workgroup waits
 * for another, since WebGPU does not promise that a waiting one lets the others run.
 */
public final class Tiles {
  public static final int LANES = 256;

  /** Odd, so that lanes which each read a run of shared memory fall into different banks. */
  public static final int ITEMS = 15;

  public static final int SIZE = LANES * ITEMS;

  /** A tile, then a word for each lane: the 16 KiB that every device has. */
  public static final int SHARED = SIZE + LANES;

  private static final int RUN = 16;

  private Tiles() {}

  /** The tiles that hold this many elements. */
  public static int count(int length) {
    return ((length + SIZE - 1) >>> 8) / ITEMS;
  }

  public static int index(IVec2 group, IVec2 groups) {
    return group.y() * groups.x() + group.x();
  }

  /**
   * Reads an element, or gives {@code padding} past the end, with no branch around the load. The
   * array is not empty.
   */
  public static int element(IntUnaryOperator load, int index, int length, int padding) {
    boolean inside = Integer.compareUnsigned(index, length) < 0;
    int loaded = load.applyAsInt(inside ? index : 0);
    return inside ? loaded : padding;
  }

  /** Copies a tile to shared memory, and combines the run of it that is this lane's. */
  public static int stage(
      IntUnaryOperator load,
      int length,
      int identity,
      IntBinaryOperator operator,
      int tile,
      int lane,
      int[] shared) {
    for (int k = 0; k < ITEMS; k++) {
      shared[k * LANES + lane] = element(load, tile * SIZE + k * LANES + lane, length, identity);
    }
    workgroupBarrier();
    int total = shared[lane * ITEMS];
    for (int k = 1; k < ITEMS; k++) {
      total = operator.applyAsInt(total, shared[lane * ITEMS + k]);
    }
    return total;
  }

  /** Writes the shared words of the lanes. */
  public interface Store {
    void put(int lane, int value);
  }

  /** Combines, in order, the values of all lower lanes. The whole workgroup calls it. */
  public static int before(
      int value,
      int identity,
      IntBinaryOperator operator,
      int lane,
      IntUnaryOperator get,
      Store store) {
    store.put(lane, value);
    workgroupBarrier();
    if (lane < LANES / RUN) {
      int total = get.applyAsInt(lane * RUN);
      for (int i = 1; i < RUN; i++) {
        total = operator.applyAsInt(total, get.applyAsInt(lane * RUN + i));
        store.put(lane * RUN + i, total);
      }
    }
    workgroupBarrier();
    int result = identity;
    for (int end = RUN - 1; end < LANES - 1; end += RUN) {
      int run = get.applyAsInt(end);
      result = operator.applyAsInt(result, end < lane ? run : identity);
    }
    return (lane & (RUN - 1)) == 0 ? result : operator.applyAsInt(result, get.applyAsInt(lane - 1));
  }

  /** Combines a tile in order. Only lane 0 gets the result. */
  public static int reduce(
      IntUnaryOperator load,
      int length,
      int identity,
      IntBinaryOperator operator,
      int tile,
      int lane,
      int[] shared) {
    if (length == 0) {
      return identity;
    }
    shared[SIZE + lane] = stage(load, length, identity, operator, tile, lane, shared);
    workgroupBarrier();
    if (lane < RUN) {
      shared[lane] = fold(operator, shared, SIZE + lane * RUN);
    }
    workgroupBarrier();
    return lane == 0 ? fold(operator, shared, 0) : identity;
  }

  private static int fold(IntBinaryOperator operator, int[] shared, int first) {
    int total = shared[first];
    for (int i = 1; i < RUN; i++) {
      total = operator.applyAsInt(total, shared[first + i]);
    }
    return total;
  }
}
