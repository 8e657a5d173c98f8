package dev.shadegrown.runtime.parallel.internal;

import dev.shadegrown.internal.Tile;
import dev.shadegrown.internal.Words;
import dev.shadegrown.runtime.Binder;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.BiFunction;

/** Combines the elements of each tile, and then those totals, until one is left. */
public final class Reducer {
  /** The host combines so many totals sooner than one more dispatch would. */
  private static final int FEW = 1024;

  private final String entry;
  private final BiFunction<Elements, Elements, Binder> kernel;

  /** Takes the shader that reduces each tile of its first buffer into its second. */
  public Reducer(String entry, BiFunction<Elements, Elements, Binder> kernel) {
    this.entry = entry;
    this.kernel = kernel;
  }

  /** The reducer for a built-in operator on such data. */
  public static Reducer of(Operation operation, Elements data) {
    if (data.length() == 0 && (operation == Operation.MIN || operation == Operation.MAX)) {
      throw new NoSuchElementException(
          "there are no elements, so none is the least or the greatest");
    }
    return new Reducer(
        data.type.entry(),
        (values, results) ->
            TotalsGpu.bind(data.gpu, data.type, operation, values.words(), results.words()));
  }

  /** Waits for the result of a built-in operator, and returns its bits. */
  public static long bits(Operation operation, Elements data) {
    Reducer reducer = of(operation, data);
    try (Scratch scratch = new Scratch(data.gpu)) {
      Elements totals = data;
      do {
        totals = reducer.tileTotals(totals, scratch);
      } while (totals.length() > FEW);
      int[] words = totals.words().read();
      return data.type.width() == 1
          ? (long) fold(data.type.narrow(), operation, words)
          : fold(data.type.wide(), operation, words);
    }
  }

  /** Waits for the result, and returns it as an array of one element. */
  public <T> T read(Elements data, Class<T> array) {
    try (Scratch scratch = new Scratch(data.gpu)) {
      Elements result = scratch.borrow(data.type, 1);
      reduce(data, result);
      return array.cast(result.buffer().read());
    }
  }

  /** Stores the result in a buffer of one element. */
  public void reduce(Elements data, Elements result) {
    try (Scratch scratch = new Scratch(data.gpu)) {
      Elements totals = data;
      while (totals.length() > span(data)) {
        totals = tileTotals(totals, scratch);
      }
      Grid.dispatch(kernel.apply(totals, result), entry, 1);
    }
  }

  /** The elements that each of {@link #tileTotals} covers: a tile, unless a binding holds less. */
  static int span(Elements data) {
    return Math.min(Tile.size(data.type.width()), data.windowLength());
  }

  /** Cuts data so that no tile lies in two windows. */
  static List<Elements.Window> windows(Elements data) {
    int most = data.windowLength();
    return data.windows(data.length() <= most ? most : most - most % span(data));
  }

  /** The total of each tile. Empty data has one. */
  Elements tileTotals(Elements data, Scratch scratch) {
    int span = span(data);
    Elements totals = scratch.borrow(data.type, Math.max(Math.ceilDiv(data.length(), span), 1));
    List<Elements.Window> windows = windows(data);
    if (windows.size() == 1) {
      Grid.dispatch(kernel.apply(data, totals), entry, data.tiles());
      return totals;
    }
    Elements part = scratch.borrow(data.type, windows.getFirst().elements().tiles());
    for (Elements.Window window : windows) {
      int tiles = window.elements().tiles();
      Grid.dispatch(kernel.apply(window.elements(), part), entry, tiles);
      part.copyTo(0, totals, window.first() / span, tiles);
    }
    return totals;
  }

  /** Combines at least one value as a tree, on the host, and overwrites them. */
  private static <T> T fold(Arithmetic<T> arithmetic, Operation operation, int[] values) {
    Words<T> words = arithmetic.words();
    for (int left = words.length(values); left > 1; left -= left / 2) {
      int half = left / 2;
      for (int i = 0; i < half; i++) {
        T other = words.get(values, left - half + i);
        words.set(values, i, arithmetic.apply(operation, words.get(values, i), other));
      }
    }
    return arithmetic.apply(operation, arithmetic.identity(operation), words.get(values, 0));
  }
}
