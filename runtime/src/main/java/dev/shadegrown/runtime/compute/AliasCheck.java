package dev.shadegrown.runtime.compute;

import dev.shadegrown.Texture;
import dev.shadegrown.runtime.resource.Arguments;
import dev.shadegrown.runtime.shader.Fields;
import dev.shadegrown.runtime.transfer.RepeatFilter;
import dev.shadegrown.runtime.transfer.SegmentArray;
import java.lang.ref.SoftReference;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a mutable object that a shader writes and that has a second place in its data. On the
 * device each place is a copy, so the result would differ from the JVM's.
 */
public final class AliasCheck {
  /** One component's value. */
  public record Root(String name, Object value, boolean written) {}

  /** The references that one thread compares at a time. */
  private static final int BLOCK = 1 << 16;

  private final Fields fields;
  private final Map<Class<?>, Shape> shapes = new ConcurrentHashMap<>();

  /** Copies of the arrays of flat objects that {@link #isClear} last passed. */
  private volatile SoftReference<@Nullable List<Root>> lastClear = new SoftReference<>(null);

  /** Whether objects of a class can change, and which of their fields may hold such objects. */
  private record Shape(boolean mutable, boolean erased, List<Fields.Getter> holders) {
    boolean matters() {
      return mutable || erased || !holders.isEmpty();
    }
  }

  private interface Visitor {
    /** Returns whether to stop. */
    boolean visit(Object mutable);
  }

  public AliasCheck(Fields fields) {
    this.fields = fields;
  }

  /** Throws if there is such an object. */
  void check(List<Root> roots) {
    Object twice = find(roots);
    if (twice != null) {
      throw refusal(roots, twice);
    }
  }

  /** Whether there is none. It remembers the objects of flat arrays for {@link #isStillClear}. */
  public boolean isClear(List<Root> roots) {
    if (find(roots) != null) {
      return false;
    }
    List<Root> copies = new ArrayList<>();
    for (Root root : roots) {
      if (isFlatArray(root)) {
        copies.add(new Root(root.name, ((Object[]) root.value).clone(), root.written));
      }
    }
    lastClear = new SoftReference<>(copies);
    return true;
  }

  /**
   * Whether that is certain with no search through an array of objects, since each such array has
   * the references that {@link #isClear} last passed.
   */
  public boolean isStillClear(List<Root> roots) {
    List<Root> flat = new ArrayList<>();
    List<Root> others = new ArrayList<>();
    for (Root root : roots) {
      if (isFlatArray(root)) {
        flat.add(root);
      } else if (holdsNoObjects(root.value)) {
        others.add(root);
      } else {
        return false;
      }
    }
    return (flat.isEmpty() || haveSameObjects(flat, lastClear.get())) && find(others) == null;
  }

  private boolean isFlatArray(Root root) {
    return root.value instanceof Object[] array && isFlatObject(array.getClass().componentType());
  }

  /** Whether a value is no mutable object of the user's, and holds none. */
  private boolean holdsNoObjects(Object value) {
    Class<?> type = value.getClass();
    return isOpaque(type) || !shape(type.isArray() ? type.componentType() : type).matters();
  }

  /** Whether objects of a class can change, but hold no others that can. */
  private boolean isFlatObject(Class<?> type) {
    return shape(type).mutable
        && shape(type).holders.isEmpty()
        && !type.isArray()
        && !isOpaque(type);
  }

  private static boolean haveSameObjects(List<Root> arrays, @Nullable List<Root> earlier) {
    if (earlier == null || earlier.size() != arrays.size()) {
      return false;
    }
    for (int i = 0; i < arrays.size(); i++) {
      Object[] now = (Object[]) arrays.get(i).value;
      Object[] then = (Object[]) earlier.get(i).value;
      if (now.length != then.length
          || !arrays.get(i).name.equals(earlier.get(i).name)
          || !IntStream.range(0, Math.ceilDiv(now.length, BLOCK))
              .parallel()
              .allMatch(block -> haveSameObjects(now, then, block * BLOCK))) {
        return false;
      }
    }
    return true;
  }

  @SuppressWarnings("ReferenceEquality") // Aliasing is identity.
  private static boolean haveSameObjects(Object[] now, Object[] then, int from) {
    for (int at = from, end = from + Math.min(BLOCK, now.length - from); at < end; at++) {
      if (now[at] != then[at]) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Object find(List<Root> roots) {
    long expected = 8;
    for (Root root : roots) {
      if (root.value instanceof Object[] array
          && shape(array.getClass().componentType()).matters()) {
        expected += array.length;
      }
    }
    RepeatFilter filter = new RepeatFilter(expected);
    Visitor adding =
        mutable -> {
          filter.add(System.identityHashCode(mutable));
          return false;
        };
    for (Root root : roots) {
      walk(root.value, adding, null);
    }
    Search search = new Search(filter);
    for (boolean written : new boolean[] {true, false}) {
      search.adding = written;
      for (Root root : roots) {
        if (root.written == written && walk(root.value, search, null)) {
          return search.twice;
        }
      }
    }
    return null;
  }

  private static final class Search implements Visitor {
    final Set<Object> written = Collections.newSetFromMap(new IdentityHashMap<>());
    final RepeatFilter filter;
    boolean adding;
    @Nullable Object twice;

    Search(RepeatFilter filter) {
      this.filter = filter;
    }

    @Override
    public boolean visit(Object mutable) {
      if (filter.maybeRepeated(System.identityHashCode(mutable))
          && (adding ? !written.add(mutable) : written.contains(mutable))) {
        twice = mutable;
      }
      return twice != null;
    }
  }

  /** Walks again, this time spelling out paths. */
  @SuppressWarnings("ReferenceEquality") // Aliasing is identity.
  private IllegalArgumentException refusal(List<Root> roots, Object twice) {
    List<String> places = new ArrayList<>();
    for (Root root : roots.stream().sorted(Comparator.comparing(root -> !root.written)).toList()) {
      StringBuilder path = new StringBuilder(root.name);
      walk(
          root.value,
          found -> found == twice && places.add(path.toString()) && places.size() >= 2,
          path);
    }
    return Arguments.aliased(places.get(0), places.get(1), kindOf(twice));
  }

  /** What a message calls such an object. */
  static String kindOf(Object value) {
    return value instanceof SegmentArray ? "memory" : value.getClass().getSimpleName();
  }

  private boolean walk(@Nullable Object value, Visitor visitor, @Nullable StringBuilder path) {
    if (value == null) {
      return false;
    }
    Shape shape = shape(value.getClass());
    boolean empty = value.getClass().isArray() && Array.getLength(value) == 0;
    if (shape.mutable && !empty && visitor.visit(value)) {
      return true;
    }
    int length = path == null ? 0 : path.length();
    if (value instanceof Object[] array && shape(array.getClass().componentType()).matters()) {
      for (int i = 0; i < array.length; i++) {
        if (walk(
            array[i],
            visitor,
            path == null
                ? null
                : path.delete(length, path.length()).append('[').append(i).append(']'))) {
          return true;
        }
      }
    }
    for (int i = 0; i < shape.holders.size(); i++) {
      Fields.Getter holder = shape.holders.get(i);
      if (walk(
          holder.of(value),
          visitor,
          path == null
              ? null
              : path.delete(length, path.length()).append('.').append(holder.name()))) {
        return true;
      }
    }
    return false;
  }

  private Shape shape(Class<?> type) {
    Shape shape = shapes.get(type);
    if (shape == null) {
      shape = inspect(type);
      shapes.put(type, shape);
    }
    return shape;
  }

  /** Whether objects of a class can change, in ways that their fields do not show. */
  private static boolean isOpaque(Class<?> type) {
    return type == SegmentArray.class
        || type == AtomicInteger.class
        || type == AtomicIntegerArray.class
        || Texture.class.isAssignableFrom(type);
  }

  private Shape inspect(Class<?> type) {
    if (type.isArray() || isOpaque(type)) {
      return new Shape(true, false, List.of());
    }
    if (type.isPrimitive()
        || Enum.class.isAssignableFrom(type)
        || type.getPackageName().equals("java.lang")
        || type.getPackageName().equals("dev.shadegrown")) {
      // Object is the erasure of a type argument, whose values speak for themselves.
      return new Shape(false, type == Object.class, List.of());
    }
    boolean assignable = false;
    List<Fields.Getter> holders = new ArrayList<>();
    for (Fields.Getter field : fields.of(type)) {
      assignable |= field.assignable();
      if (shape(field.type()).matters()) {
        holders.add(field);
      }
    }
    return new Shape(assignable, false, holders);
  }
}
