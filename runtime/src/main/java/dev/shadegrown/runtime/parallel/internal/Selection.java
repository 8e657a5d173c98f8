package dev.shadegrown.runtime.parallel.internal;

import dev.shadegrown.internal.Tile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The elements that pass a test, in their order: count them in each tile, sum the counts, and then
 * let each tile list its own. With several tests, the matches of each follow those of the last.
 */
public final class Selection {
  private final Elements data;
  private final Elements pivot;
  private final List<Part> parts = new ArrayList<>();
  private final Elements none;
  private final Elements noOutput;

  /** For each tile of each part, the matches before it; and then the number of all. */
  private final Elements starts;

  /** One test on one window. */
  private record Part(Matches.Test test, Elements.Window window, int firstTile) {
    int tiles() {
      return Math.max(Tile.count(window.length(), 1), 1);
    }
  }

  /**
   * Counts the matches. The selection lasts as long as the scratch.
   *
   * @param windowLength which must also suit whatever is given to {@link #copy}
   */
  Selection(
      Scratch scratch, Elements data, int windowLength, Elements pivot, Matches.Test... tests) {
    this.data = data;
    this.pivot = pivot;
    int tiles = 0;
    for (Matches.Test test : tests) {
      for (Elements.Window window : data.windows(windowLength)) {
        parts.add(new Part(test, window, tiles));
        tiles += parts.getLast().tiles();
      }
    }
    none = scratch.ints(0);
    noOutput = scratch.ints(0);
    starts = scratch.ints(tiles + 1);
    for (Part part : parts) {
      run("count", part, null, new Elements.Window(0, noOutput));
    }
    Scan.exclusive(starts);
  }

  /** Stores the index of the first least or greatest element. */
  public static void indexOf(Operation extreme, Elements data, Elements index) {
    try (Scratch scratch = new Scratch(data.gpu)) {
      Elements best = scratch.borrow(data.type, 1);
      Reducer.of(extreme, data).reduce(data, best);
      new Selection(scratch, data, data.windowLength(), best, Matches.Test.EQUAL_TO_PIVOT)
          .indices(index);
    }
  }

  /** Waits for the index of the first least or greatest element. */
  public static int indexOf(Operation extreme, Elements data) {
    try (Scratch scratch = new Scratch(data.gpu)) {
      Elements index = scratch.ints(1);
      indexOf(extreme, data, index);
      return index.words().read()[0];
    }
  }

  /** Copies the elements whose flag is not zero. */
  public static void filter(Elements data, Elements flags, Outputs outputs) {
    try (Scratch scratch = new Scratch(data.gpu)) {
      Selection kept =
          new Selection(
              scratch, flags, flags.windowLength(data), scratch.ints(0), Matches.Test.NOT_ZERO);
      kept.copy(data, outputs.open(kept.count(scratch), List.of(data)).getFirst());
    }
  }

  /** The number of matches, on the device. */
  Elements count(Scratch scratch) {
    Elements count = scratch.ints(1);
    starts.copyTo(starts.length() - 1, count, 0, 1);
    return count;
  }

  /** Lists the indices of as many matches as fit. */
  void indices(Elements into) {
    copy(null, into);
  }

  /** Lists what another buffer holds at the indices of as many matches as fit. */
  void copy(@Nullable Elements source, Elements into) {
    List<Elements.Window> targets = into.windows();
    for (Part part : parts) {
      for (Elements.Window target : targets) {
        run("list", part, source, target);
      }
    }
  }

  private void run(String entry, Part part, @Nullable Elements source, Elements.Window target) {
    Elements.Window window = part.window;
    if (part.test == Matches.Test.FIRST_OF_RUN && window.first() > 0) {
      data.copyTo(window.first() - 1, pivot, 0, 1);
    }
    Grid.dispatch(
        MatchesGpu.bind(
            data.gpu,
            data.type,
            part.test,
            source == null ? 0 : source.type.width(),
            window.first(),
            part.firstTile,
            target.first(),
            window.words(),
            pivot.words(),
            starts.words(),
            (source == null ? none : source.slice(window.first(), window.length())).words(),
            target.words()),
        entry,
        part.tiles());
  }
}
