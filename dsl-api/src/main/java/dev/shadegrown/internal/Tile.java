package dev.shadegrown.internal;

import static dev.shadegrown.Builtins.workgroupBarrier;

import dev.shadegrown.IVec2;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;

/**
 * What the runtime's parallel algorithms share. It is here because users' reductions are compiled
 * with this source. Each workgroup takes one tile of consecutive elements, and no workgroup waits
 * for another, since WebGPU does not promise that a waiting one lets the others run.
 *
 * <p>Every loop has a constant bound, so that it is unrolled, and skips the turns that it does not
 * need with a test that drivers fold.
 *
 * @param words how an element lies in workgroup memory
 * @param index which tile this is
 * @param lane this invocation's place in its workgroup
 * @param length of the whole array
 * @param <T> the type of an element
 */
public record Tile<T>(Words<T> words, int index, int lane, int length) {
  public static final int LANES = 256;

  /**
   * The elements of one word that a lane takes. Odd, so that lanes which each read a run of shared
   * memory fall into different banks.
   */
  public static final int ITEMS = 15;

  public static final int SIZE = LANES * ITEMS;

  /** The words of a tile, then of an element for each lane: the 16 KiB that every device has. */
  public static final int SHARED = SIZE + LANES;

  private static final int WIDE_ITEMS = 7;
  private static final int RUN = 16;

  /** Writes one of several values. */
  public interface Store<T> {
    void put(int index, T value);
  }

  /** Takes a lane's item number {@code k}, which is at a place in the tile. */
  public interface Visitor {
    void visit(int k, int at);
  }

  /** The elements of a tile, if each is so many words wide. */
  public static int size(int width) {
    return LANES * items(width);
  }

  /** The tiles that hold this many elements. */
  public static int count(int length, int width) {
    int rows = (length + size(width) - 1) >>> 8;
    return width == 1 ? rows / ITEMS : rows / WIDE_ITEMS;
  }

  public static int index(IVec2 group, IVec2 groups) {
    return group.y() * groups.x() + group.x();
  }

  private static int items(int width) {
    return width == 1 ? ITEMS : WIDE_ITEMS;
  }

  /** Whether the array reaches this tile; a grid of workgroups may have a few more. */
  public boolean exists() {
    return index < count(length, words.width());
  }

  /** The place of the tile's first element in the array. */
  public int start() {
    return index * size(words.width());
  }

  /**
   * Gives this lane's items, {@code step} apart from {@code first}, to {@code items}. Whole tiles
   * skip the range test: at memory speed, a GPU has only about ten operations for each element.
   */
  public void read(IntFunction<T> load, T padding, int first, int step, Store<T> items) {
    int start = start();
    int left = length - start;
    int count = items(words.width());
    if (left >= count * LANES) {
      for (int k = 0; k < ITEMS; k++) {
        if (k < count) {
          items.put(k, load.apply(start + first + k * step));
        }
      }
    } else {
      for (int k = 0; k < ITEMS; k++) {
        if (k < count) {
          int at = first + k * step;
          items.put(k, at < left ? load.apply(start + at) : padding);
        }
      }
    }
  }

  /** Visits each of this lane's items that exists; neighbouring lanes have neighbouring ones. */
  public void forEach(Visitor action) {
    int left = length - start();
    int count = items(words.width());
    if (left >= count * LANES) {
      for (int k = 0; k < ITEMS; k++) {
        if (k < count) {
          action.visit(k, k * LANES + lane);
        }
      }
    } else {
      for (int k = 0; k < ITEMS; k++) {
        if (k < count && k * LANES + lane < left) {
          action.visit(k, k * LANES + lane);
        }
      }
    }
  }

  /** Combines the tile in order, and has one lane store that at the tile's index. */
  public void reduce(
      IntFunction<T> load, T identity, BinaryOperator<T> operator, int[] shared, Store<T> result) {
    total(stage(load, identity, operator, shared), operator, shared, size(words.width()), result);
  }

  /**
   * Like {@link #reduce}, for an operator that commutes. Elements then stay in registers, and
   * {@code shared} needs only one for each lane.
   */
  public void reduceInAnyOrder(
      IntFunction<T> load, T identity, BinaryOperator<T> operator, int[] shared, Store<T> result) {
    int[] held = new int[ITEMS];
    read(load, identity, lane, LANES, (k, value) -> words.set(held, k, value));
    T own = fold(operator, k -> words.get(held, k), items(words.width()));
    total(own, operator, shared, 0, result);
  }

  /**
   * Gives {@code store} a value for each element, by its place in the array. {@code outcome} makes
   * it from the tile's running totals without that element and with it.
   */
  public void scan(
      IntFunction<T> load,
      T identity,
      BinaryOperator<T> operator,
      int[] shared,
      BinaryOperator<T> outcome,
      Store<T> store) {
    int count = items(words.width());
    T running =
        before(
            stage(load, identity, operator, shared),
            identity,
            operator,
            i -> words.get(shared, count * LANES + i),
            (i, value) -> words.set(shared, count * LANES + i, value));
    for (int k = 0; k < ITEMS; k++) {
      if (k < count) {
        T next = operator.apply(running, words.get(shared, lane * count + k));
        words.set(shared, lane * count + k, outcome.apply(running, next));
        running = next;
      }
    }
    workgroupBarrier();
    forEach((k, at) -> store.put(start() + at, words.get(shared, at)));
  }

  /** Combines, in order, the values of all lower lanes. The whole workgroup calls it. */
  public T before(
      T value, T identity, BinaryOperator<T> operator, IntFunction<T> get, Store<T> store) {
    store.put(lane, value);
    workgroupBarrier();
    if (lane < LANES / RUN) {
      T total = get.apply(lane * RUN);
      for (int i = 1; i < RUN; i++) {
        total = operator.apply(total, get.apply(lane * RUN + i));
        store.put(lane * RUN + i, total);
      }
    }
    workgroupBarrier();
    T result = identity;
    for (int end = RUN - 1; end < LANES - 1; end += RUN) {
      T run = get.apply(end);
      result = operator.apply(result, end < lane ? run : identity);
    }
    return (lane & (RUN - 1)) == 0 ? result : operator.apply(result, get.apply(lane - 1));
  }

  /** Copies the tile to shared memory, and combines the run of it that is this lane's. */
  private T stage(IntFunction<T> load, T identity, BinaryOperator<T> operator, int[] shared) {
    int count = items(words.width());
    read(load, identity, lane, LANES, (k, value) -> words.set(shared, k * LANES + lane, value));
    workgroupBarrier();
    return fold(operator, i -> words.get(shared, lane * count + i), count);
  }

  /** Combines the values of all lanes in order, in the shared elements from {@code base} on. */
  private void total(T value, BinaryOperator<T> operator, int[] shared, int base, Store<T> result) {
    words.set(shared, base + lane, value);
    workgroupBarrier();
    if (lane < LANES / RUN) {
      int first = base + lane * RUN;
      words.set(shared, first, fold(operator, i -> words.get(shared, first + i), RUN));
    }
    workgroupBarrier();
    // An empty array has one result too.
    if (lane == 0 && (index == 0 || exists())) {
      result.put(index, fold(operator, i -> words.get(shared, base + i * RUN), LANES / RUN));
    }
  }

  /** Combines up to 16 values. */
  private static <T> T fold(BinaryOperator<T> operator, IntFunction<T> get, int count) {
    T total = get.apply(0);
    for (int i = 1; i < RUN; i++) {
      if (i < count) {
        total = operator.apply(total, get.apply(i));
      }
    }
    return total;
  }
}
