package dev.shadegrown.runtime.parallel.internal;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Constant;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.internal.Trusted;
import dev.shadegrown.internal.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * Combines the values of each group, which lie together after a sort by key. An item takes one
 * group. So that a long group does not hold it up, it takes only the values before the group's
 * first whole tile and after its last, and leaves the rest to the next level: the totals of the
 * tiles.
 *
 * @param level how often the values have been reduced
 * @param span the values that one total of the next level covers
 * @param length of the values of level 0
 * @param first the index of the first value of this window
 * @param firstGroup the number of the group that {@code results} starts at
 * @param ends each group's end, but for the last group's
 */
@Shader
public record GroupTotals(
    @Constant ElementType type,
    @Constant Operation operation,
    int level,
    int span,
    int length,
    int first,
    int firstGroup,
    int[] count,
    int[] starts,
    int[] ends,
    int[] values,
    int[] results) {
  /** Lists each distinct key in order, and the total of its values. */
  public static void reduceByKey(
      Elements keys, Elements values, Operation operation, Outputs outputs) {
    try (Scratch scratch = new Scratch(keys.gpu)) {
      Elements sortedKeys = scratch.copyOf(keys);
      Elements sortedValues = scratch.copyOf(values);
      RadixSort.sort(sortedKeys, sortedValues);
      Selection heads =
          new Selection(
              scratch,
              sortedKeys,
              keys.windowLength(),
              scratch.borrow(keys.type, 1),
              Matches.Test.FIRST_OF_RUN);
      Elements count = heads.count(scratch);
      List<Elements> into = outputs.open(count, List.of(keys, values));
      heads.copy(sortedKeys, into.getFirst());
      int room = Math.min(into.getLast().length(), keys.length());
      if (room > 0) {
        Elements starts = scratch.ints(room + 1);
        heads.indices(starts);
        total(operation, sortedValues, count, starts, into.getLast().slice(0, room), scratch);
      }
    }
  }

  private static void total(
      Operation operation,
      Elements values,
      Elements count,
      Elements starts,
      Elements results,
      Scratch scratch) {
    Elements ends = scratch.ints(results.length());
    starts.copyTo(1, ends, 0, results.length());
    int span = Reducer.span(values);
    List<Elements> levels = new ArrayList<>(List.of(values));
    while (levels.getLast().length() >= span) {
      levels.add(Reducer.of(operation, values).tileTotals(levels.getLast(), scratch));
    }
    for (Elements.Window groups : results.windows()) {
      for (int level = 0; level < levels.size(); level++) {
        for (Elements.Window window : levels.get(level).windows()) {
          GroupTotalsGpu.bind(
                  values.gpu,
                  values.type,
                  operation,
                  level,
                  span,
                  values.length(),
                  window.first(),
                  groups.first(),
                  count.words(),
                  starts.slice(groups.first(), groups.length()).words(),
                  ends.slice(groups.first(), groups.length()).words(),
                  window.words(),
                  groups.words())
              .dispatch(values.type.entry(), groups.length(), 1, 1);
        }
      }
    }
  }

  @Trusted
  @ComputeEntry
  void narrow(@Index int group) {
    add(type.narrow(), group);
  }

  @Trusted
  @ComputeEntry
  void wide(@Index int group) {
    add(type.wide(), group);
  }

  private <T> void add(Arithmetic<T> arithmetic, int group) {
    int left = count[0] - firstGroup - group;
    if (left <= 0) {
      return;
    }
    int from = starts[group];
    int to = left == 1 ? length : ends[group];
    for (int i = 0; i < level; i++) {
      from = tilesBefore(from);
      to /= span;
    }
    boolean hasTiles = tilesBefore(from) < to / span;
    Words<T> words = arithmetic.words();
    T total = level == 0 && first == 0 ? arithmetic.identity(operation) : words.get(results, group);
    total = fold(arithmetic, total, from, hasTiles ? tilesBefore(from) * span : to);
    total = fold(arithmetic, total, hasTiles ? to - to % span : to, to);
    words.set(results, group, total);
  }

  /** The tiles that start before an index. */
  private int tilesBefore(int index) {
    return index == 0 ? 0 : (index - 1) / span + 1;
  }

  /** Adds the values of a range that lie in this window. */
  private <T> T fold(Arithmetic<T> arithmetic, T start, int from, int to) {
    Words<T> words = arithmetic.words();
    int end = Math.min(to - first, words.length(values));
    T total = start;
    for (int i = Math.max(from - first, 0); i < end; i++) {
      total = arithmetic.apply(operation, total, words.get(values, i));
    }
    return total;
  }
}
