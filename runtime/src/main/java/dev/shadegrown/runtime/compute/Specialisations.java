package dev.shadegrown.runtime.compute;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The forms of one pipeline that have some of a dispatch's numbers as constants. One is made for
 * numbers that have stayed the same, until there are a few.
 */
final class Specialisations {
  private static final int MAX_FORMS = 4;

  /** So many dispatches in a row are likely to be followed by enough to pay for a pipeline. */
  private static final int STREAK = 3;

  private final List<int[]> keys = new ArrayList<>();
  private final List<Kernel.Pipeline> forms = new ArrayList<>();
  private int[] last = {};
  private int streak;

  Kernel.@Nullable Pipeline find(int[] numbers) {
    for (int i = 0; i < keys.size(); i++) {
      if (Arrays.equals(keys.get(i), numbers)) {
        return forms.get(i);
      }
    }
    return null;
  }

  /** Counts a dispatch whose numbers have no form, and says whether they should get one. */
  boolean wants(int[] numbers, boolean atOnce) {
    streak = Arrays.equals(last, numbers) ? Math.min(streak + 1, STREAK) : 1;
    if (last.length != numbers.length) {
      last = new int[numbers.length];
    }
    System.arraycopy(numbers, 0, last, 0, last.length);
    return keys.size() < MAX_FORMS && (atOnce || streak == STREAK);
  }

  void add(int[] numbers, Kernel.Pipeline form) {
    keys.add(numbers.clone());
    forms.add(form);
  }
}
