package dev.shadegrown.processor.prelude;

import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/** Twins of {@code java.util.Arrays}, for the arrays that one invocation works on. */
public final class JavaArrays {
  /** Past this length, a heap sort avoids the quadratic time of an insertion sort. */
  private static final int SHORT = 64;

  private JavaArrays() {}

  private interface Swap {
    void swap(int i, int j);
  }

  /** Sorts in the order of {@link Integer#compare}. */
  public static void sort(int[] a) {
    sort(
        a.length,
        (i, j) -> Integer.compare(a[i], a[j]),
        (i, j) -> {
          int first = a[i];
          a[i] = a[j];
          a[j] = first;
        });
  }

  /** Sorts in the order of {@link Long#compare}. */
  public static void sort(long[] a) {
    sort(
        a.length,
        (i, j) -> Long.compare(a[i], a[j]),
        (i, j) -> {
          long first = a[i];
          a[i] = a[j];
          a[j] = first;
        });
  }

  /** Sorts in the order of {@link Float#compare}. */
  public static void sort(float[] a) {
    sort(
        a.length,
        (i, j) -> Float.compare(a[i], a[j]),
        (i, j) -> {
          float first = a[i];
          a[i] = a[j];
          a[j] = first;
        });
  }

  /** Sorts in the order of {@link Double#compare}. */
  public static void sort(double[] a) {
    sort(
        a.length,
        (i, j) -> Double.compare(a[i], a[j]),
        (i, j) -> {
          double first = a[i];
          a[i] = a[j];
          a[j] = first;
        });
  }

  private static void sort(int length, IntBinaryOperator order, Swap elements) {
    if (length > SHORT) {
      heapSort(length, order, elements);
      return;
    }
    for (int i = 1; i < length; i++) {
      for (int j = i; j > 0 && order.applyAsInt(j - 1, j) > 0; j--) {
        elements.swap(j - 1, j);
      }
    }
  }

  /** One loop builds the heap and then empties it, so that the sift is emitted once. */
  private static void heapSort(int length, IntBinaryOperator order, Swap elements) {
    int start = length / 2;
    int end = length;
    while (end > 1) {
      if (start > 0) {
        start--;
      } else {
        elements.swap(0, --end);
      }
      int parent = start;
      while (parent < end / 2) {
        int child = 2 * parent + 1;
        if (child + 1 < end && order.applyAsInt(child, child + 1) < 0) {
          child++;
        }
        if (order.applyAsInt(parent, child) >= 0) {
          break;
        }
        elements.swap(parent, child);
        parent = child;
      }
    }
  }

  /** Searches in the order of {@link Integer#compare}. */
  public static int binarySearch(int[] a, int key) {
    return bisect(a.length, i -> Integer.compare(a[i], key));
  }

  /** Searches in the order of {@link Long#compare}. */
  public static int binarySearch(long[] a, long key) {
    return bisect(a.length, i -> Long.compare(a[i], key));
  }

  /** Searches in the order of {@link Float#compare}. */
  public static int binarySearch(float[] a, float key) {
    return bisect(a.length, i -> Float.compare(a[i], key));
  }

  /** Searches in the order of {@link Double#compare}. */
  public static int binarySearch(double[] a, double key) {
    return bisect(a.length, i -> Double.compare(a[i], key));
  }

  /** Rounds the middle down, as the JDK does: that decides which of equal elements is found. */
  private static int bisect(int length, IntUnaryOperator againstKey) {
    int first = 0;
    int end = length;
    while (first < end) {
      int middle = first + ((end - first - 1) >> 1);
      int sign = againstKey.applyAsInt(middle);
      if (sign == 0) {
        return middle;
      }
      if (sign < 0) {
        first = middle + 1;
      } else {
        end = middle;
      }
    }
    return ~first;
  }

  /** Whether the lengths and all elements are equal. */
  public static boolean equals(int[] a, int[] b) {
    boolean same = a.length == b.length;
    for (int i = 0; same && i < a.length; i++) {
      same = a[i] == b[i];
    }
    return same;
  }
}
