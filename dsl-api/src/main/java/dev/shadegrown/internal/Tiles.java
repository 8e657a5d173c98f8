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

  /** Writes one of several words. */
  public interface Store {
    void put(int index, int value);
  }

  /**
   * Gives this lane's items of a tile, {@code step} apart from {@code first}, to {@code items}.
   * Whole tiles skip the range test: at memory speed, a GPU has only about ten operations for each
   * element.
   */
  public static void read(
      IntUnaryOperator load, int length, int padding, int tile, int first, int step, Store items) {
    int left = length - tile * SIZE;
    if (left >= SIZE) {
      for (int k = 0; k < ITEMS; k++) {
        items.put(k, load.applyAsInt(tile * SIZE + first + k * step));
      }
    } else {
      for (int k = 0; k < ITEMS; k++) {
        int at = first + k * step;
        items.put(k, at < left ? load.applyAsInt(tile * SIZE + at) : padding);
      }
    }
  }

  /** Calls {@code action} with each of this lane's items that exists, and its place in the tile. */
  public static void write(int length, int tile, int lane, Store action) {
    int left = length - tile * SIZE;
    if (left >= SIZE) {
      for (int k = 0; k < ITEMS; k++) {
        action.put(k, k * LANES + lane);
      }
    } else {
      for (int k = 0; k < ITEMS; k++) {
        if (k * LANES + lane < left) {
          action.put(k, k * LANES + lane);
        }
      }
    }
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
    read(load, length, identity, tile, lane, LANES, (k, value) -> shared[k * LANES + lane] = value);
    workgroupBarrier();
    return fold(operator, i -> shared[lane * ITEMS + i], ITEMS);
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
    int own = stage(load, length, identity, operator, tile, lane, shared);
    return total(
        own, operator, lane, i -> shared[SIZE + i], (i, value) -> shared[SIZE + i] = value);
  }

  /** Combines, in order, the values of all lanes. Only lane 0 gets the result. */
  public static int total(
      int value, IntBinaryOperator operator, int lane, IntUnaryOperator get, Store store) {
    store.put(lane, value);
    workgroupBarrier();
    if (lane < LANES / RUN) {
      store.put(lane * RUN, fold(operator, i -> get.applyAsInt(lane * RUN + i), RUN));
    }
    workgroupBarrier();
    return lane == 0 ? fold(operator, i -> get.applyAsInt(i * RUN), LANES / RUN) : value;
  }

  /** Combines up to 16 values. The loop's bound is a constant, so that it is unrolled. */
  public static int fold(IntBinaryOperator operator, IntUnaryOperator get, int count) {
    int total = get.applyAsInt(0);
    for (int i = 1; i < RUN; i++) {
      if (i < count) {
        total = operator.applyAsInt(total, get.applyAsInt(i));
      }
    }
    return total;
  }
}
