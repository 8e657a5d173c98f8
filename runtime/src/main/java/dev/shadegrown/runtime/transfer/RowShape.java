package dev.shadegrown.runtime.transfer;

import dev.shadegrown.reflect.BindEntry;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The length of every row of an array of arrays, at each level. Level 0 is the outermost rows. */
public final class RowShape {
  private static final int CACHE_LINE_BYTES = 64;

  /** By level, where each row starts among the items of the next, and then where the last ends. */
  private final int[][] starts;

  private final int[] shortest;
  private final int[] longest;

  private RowShape(int[][] starts) {
    this.starts = starts;
    shortest = new int[starts.length];
    longest = new int[starts.length];
    for (int level = 0; level < starts.length; level++) {
      int[] at = starts[level];
      int least = at.length > 1 ? Integer.MAX_VALUE : 0;
      int most = 0;
      for (int row = 1; row < at.length; row++) {
        least = Math.min(least, at[row] - at[row - 1]);
        most = Math.max(most, at[row] - at[row - 1]);
      }
      shortest[level] = least;
      longest[level] = most;
    }
  }

  /**
   * Measures an array of {@code depth} dimensions.
   *
   * @throws NullPointerException if a row is null, and names it
   */
  public static RowShape of(Object array, int depth) {
    int[][] starts = new int[depth - 1][];
    for (int level = 0; level < starts.length; level++) {
      Object[] rows = itemsAt(array, level);
      int[] at =
          measure(
              rows.length + 1,
              end -> end == 0 ? 0 : rows[end - 1] == null ? -1 : Array.getLength(rows[end - 1]));
      for (int row = 0; row < rows.length; row++) {
        if (at[row + 1] < 0) {
          throw new NullPointerException(
              "row " + path(starts, level, row) + " is null; give it an array, even an empty one");
        }
        at[row + 1] += at[row];
        if (at[row + 1] < 0) {
          throw new IllegalArgumentException(
              "the rows hold more than 2^31 - 1 elements in all; use fewer at a time");
        }
      }
      starts[level] = at;
    }
    return new RowShape(starts);
  }

  /** A number for each row. Each costs a cache miss, so several threads share many rows. */
  private static int[] measure(int rows, IntUnaryOperator measure) {
    int[] numbers = new int[rows];
    CopyThreads.Slice slice =
        (from, count) -> {
          for (int row = from; row < from + count; row++) {
            numbers[row] = measure.applyAsInt(row);
          }
        };
    if (rows < CopyThreads.WORTHWHILE_BYTES / CACHE_LINE_BYTES) {
      slice.run(0, rows);
    } else {
      new CopyThreads.Job(slice).run(rows, CACHE_LINE_BYTES);
    }
    return numbers;
  }

  /** The rows of a level, in order, where none above it is null; past the last, the objects. */
  public static Object[] itemsAt(Object array, int level) {
    Object[] items = (Object[]) array;
    for (int above = 0; above < level; above++) {
      int count = 0;
      for (Object row : items) {
        count += ((Object[]) row).length;
      }
      Class<?> type = items.getClass().componentType().componentType();
      Object[] next = (Object[]) Array.newInstance(type, count);
      count = 0;
      for (Object row : items) {
        System.arraycopy(row, 0, next, count, ((Object[]) row).length);
        count += ((Object[]) row).length;
      }
      items = next;
    }
    return items;
  }

  /** Its dimensions. */
  public int depth() {
    return starts.length + 1;
  }

  /** How many outermost rows it has. */
  public int length() {
    return starts[0].length - 1;
  }

  public int shortest(int level) {
    return shortest[level];
  }

  public int longest(int level) {
    return longest[level];
  }

  public boolean isJagged() {
    return !Arrays.equals(shortest, longest);
  }

  /** How many innermost elements lie before an outermost row, which may be one past the last. */
  public int elementsBefore(int row) {
    int position = row;
    for (int[] at : starts) {
      position = at[position];
    }
    return position;
  }

  /** Where each innermost row starts among the elements, and then where the last ends. */
  int[] innermostStarts() {
    return starts[starts.length - 1];
  }

  /** The table that {@link BindEntry.Rows} describes. */
  public int[] table() {
    int[] table = new int[tableLength()];
    table[0] = length();
    int size = 1;
    for (int level = 0; level < starts.length; level++) {
      int next = level + 1 < starts.length ? size + starts[level].length : 0;
      for (int start : starts[level]) {
        table[size++] = next + start;
      }
    }
    return table;
  }

  public int tableLength() {
    int length = 1;
    for (int[] at : starts) {
      length += at.length;
    }
    return length;
  }

  /** Makes arrays with the lengths of some outermost rows. */
  public <T> T newRows(Class<T> type, int first, int count) {
    return type.cast(newRows(type, 0, first, count));
  }

  private Object newRows(Class<?> type, int level, int first, int count) {
    Object made = Array.newInstance(type.componentType(), count);
    for (int row = 0; level < starts.length && row < count; row++) {
      int start = starts[level][first + row];
      int end = starts[level][first + row + 1];
      ((Object[]) made)[row] = newRows(type.componentType(), level + 1, start, end - start);
    }
    return made;
  }

  /** Throws unless some rows of another shape are as long as those from {@code first} on here. */
  public void requireSame(int first, RowShape other, int otherFirst, int count) {
    int mine = first;
    int theirs = otherFirst;
    int rows = count;
    for (int level = 0; level < starts.length; level++) {
      int[] here = starts[level];
      int[] there = other.starts[level];
      for (int row = 0; row < rows; row++) {
        int wanted = here[mine + row + 1] - here[mine + row];
        int given = there[theirs + row + 1] - there[theirs + row];
        if (wanted != given) {
          throw new IllegalArgumentException(
              "row "
                  + path(starts, level, mine + row)
                  + " of this buffer has "
                  + wanted
                  + " elements, not "
                  + given
                  + "; a buffer's rows keep their lengths, so make a new one");
        }
      }
      rows = here[mine + rows] - here[mine];
      mine = here[mine];
      theirs = there[theirs];
    }
  }

  /** Names two rows of the measured array that are one Java array; null if there are none. */
  public @Nullable String sharedRows(Object array) {
    int level = starts.length - 1;
    Object[] rows = itemsAt(array, level);
    int[] hashes = measure(rows.length, row -> System.identityHashCode(rows[row]));
    RepeatFilter filter = new RepeatFilter(rows.length);
    for (int hash : hashes) {
      filter.add(hash);
    }
    IdentityHashMap<Object, Integer> seen = new IdentityHashMap<>(rows.length / 16);
    for (int row = 0; row < rows.length; row++) {
      boolean suspect =
          filter.maybeRepeated(hashes[row]) && starts[level][row] < starts[level][row + 1];
      Integer earlier = suspect ? seen.put(rows[row], row) : null;
      if (earlier != null) {
        return "rows " + path(starts, level, earlier) + " and " + path(starts, level, row);
      }
    }
    return null;
  }

  /** The row that holds an item of the next level. */
  static int rowOf(int[] starts, int item) {
    int low = 0;
    for (int high = starts.length - 1; high - low > 1; ) {
      int middle = (low + high) >>> 1;
      if (starts[middle] <= item) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static String path(int[][] starts, int level, int row) {
    if (level == 0) {
      return "[" + row + "]";
    }
    int parent = rowOf(starts[level - 1], row);
    return path(starts, level - 1, parent) + "[" + (row - starts[level - 1][parent]) + "]";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RowShape that && Arrays.deepEquals(starts, that.starts);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(starts);
  }
}
