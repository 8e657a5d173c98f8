package dev.shadegrown.processor.prelude;

/** Twins of {@code java.util.Arrays}, for the short arrays that one invocation works on. */
public final class JavaArrays {
  private JavaArrays() {}

  /** An insertion sort. */
  public static void sort(int[] a) {
    for (int i = 1; i < a.length; i++) {
      int key = a[i];
      int j = i;
      for (; j > 0 && a[j - 1] > key; j--) {
        a[j] = a[j - 1];
      }
      a[j] = key;
    }
  }

  /** An insertion sort, in the order of {@link Float#compare}. */
  public static void sort(float[] a) {
    for (int i = 1; i < a.length; i++) {
      float key = a[i];
      int j = i;
      for (; j > 0 && Float.compare(a[j - 1], key) > 0; j--) {
        a[j] = a[j - 1];
      }
      a[j] = key;
    }
  }

  /** The same for doubles. */
  public static void sort(double[] a) {
    for (int i = 1; i < a.length; i++) {
      double key = a[i];
      int j = i;
      for (; j > 0 && Double.compare(a[j - 1], key) > 0; j--) {
        a[j] = a[j - 1];
      }
      a[j] = key;
    }
  }

  /** The same for longs. */
  public static void sort(long[] a) {
    for (int i = 1; i < a.length; i++) {
      long key = a[i];
      int j = i;
      for (; j > 0 && a[j - 1] > key; j--) {
        a[j] = a[j - 1];
      }
      a[j] = key;
    }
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
