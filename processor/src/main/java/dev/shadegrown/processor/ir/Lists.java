package dev.shadegrown.processor.ir;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The one-step uses of a stream, as loops. The compiler mostly runs in a new JVM and on lists of
 * two or three, where setting a stream up costs many times the work.
 */
public final class Lists {
  private Lists() {}

  /** The result of a function for each item, in order. */
  @SuppressWarnings("MixedMutabilityReturnType") // No caller changes it, and most are empty.
  public static <T, R> List<R> map(
      Collection<T> items, java.util.function.Function<? super T, ? extends R> function) {
    if (items.isEmpty()) {
      return Collections.emptyList();
    }
    List<R> results = new ArrayList<>(items.size());
    for (T item : items) {
      results.add(function.apply(item));
    }
    return results;
  }

  /** Replaces each item; the result is the list itself if the function returns every item as is. */
  @SuppressWarnings("ReferenceEquality") // A deep comparison at each level would be quadratic.
  public static <T> List<T> replace(List<T> items, UnaryOperator<T> function) {
    List<T> results = null;
    for (int i = 0, size = items.size(); i < size; i++) {
      T item = items.get(i);
      T result = function.apply(item);
      if (result != item) {
        results = results == null ? new ArrayList<>(items) : results;
        results.set(i, result);
      }
    }
    return results == null ? items : results;
  }

  /** The items that pass a test, in order. */
  public static <T> List<T> filter(Collection<T> items, Predicate<? super T> test) {
    List<T> passed = new ArrayList<>();
    for (T item : items) {
      if (test.test(item)) {
        passed.add(item);
      }
    }
    return passed;
  }

  /** The first item that passes a test, which one must. */
  public static <T> T first(Collection<T> items, Predicate<? super T> test) {
    for (T item : items) {
      if (test.test(item)) {
        return item;
      }
    }
    throw new NoSuchElementException();
  }

  /** The result of a function for each number from 0 up to a count. */
  public static <T> List<T> generate(int count, IntFunction<? extends T> function) {
    List<T> results = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      results.add(function.apply(i));
    }
    return results;
  }

  public static <T> boolean any(Collection<T> items, Predicate<? super T> test) {
    for (T item : items) {
      if (test.test(item)) {
        return true;
      }
    }
    return false;
  }

  public static <T> boolean all(Collection<T> items, Predicate<? super T> test) {
    for (T item : items) {
      if (!test.test(item)) {
        return false;
      }
    }
    return true;
  }

  /** The items of one collection and then those of another. */
  public static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
