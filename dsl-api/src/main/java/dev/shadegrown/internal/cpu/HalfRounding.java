package dev.shadegrown.internal.cpu;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Half;
import dev.shadegrown.internal.Channels;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Rounds the {@link Half} data that a shader holds, before a run and after it, as its bytes on a
 * device are. Arrays and fields that the run does not change get their own values back.
 */
final class HalfRounding {
  /** The fields of a class that are halves or can hold some. */
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return fields(type).stream()
              .filter(field -> holdsHalves(field, new HashSet<>()))
              .toList();
        }
      };

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Runnable> restores = new ArrayList<>();

  private HalfRounding() {}

  /** Runs a shader, or a copy of it if its own components had to be rounded. */
  static void around(Object shader, Consumer<Object> run) {
    if (FIELDS.get(shader.getClass()).isEmpty()) {
      run.accept(shader);
      return;
    }
    HalfRounding before = new HalfRounding();
    try {
      run.accept(requireNonNull(before.round(shader, false)));
    } finally {
      new HalfRounding().round(shader, false);
      before.restores.forEach(Runnable::run);
    }
  }

  static List<Field> fields(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> owner = type;
        owner != null && !owner.getName().startsWith("java.");
        owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())
            && !field.isSynthetic()
            && field.trySetAccessible()) {
          fields.add(field);
        }
      }
    }
    return fields;
  }

  private static boolean holdsHalves(Field field, Set<Class<?>> visited) {
    Class<?> type = field.getType();
    while (type.isArray()) {
      type = type.getComponentType();
    }
    return field.isAnnotationPresent(Half.class)
        || (!type.getPackageName().equals(Half.class.getPackageName())
            && visited.add(type)
            && fields(type).stream().anyMatch(inner -> holdsHalves(inner, visited)));
  }

  private @Nullable Object round(@Nullable Object value, boolean half) {
    if (value instanceof Float number) {
      return half ? Channels.fromFloat(Channels.toFloat(number, 16), 16) : number;
    } else if (value == null || (!(value instanceof Record) && !seen.add(value))) {
      return value;
    }
    try {
      if (value.getClass().isArray()) {
        roundElements(value, half);
      } else if (value instanceof Record) {
        return roundRecord(value, half);
      } else {
        roundFields(value);
      }
      return value;
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot round the halves of " + value.getClass(), e);
    }
  }

  private void roundElements(Object array, boolean half) {
    int length = Array.getLength(array);
    Object original = copy(array);
    for (int i = 0; i < length; i++) {
      Array.set(array, i, round(Array.get(array, i), half));
    }
    Object rounded = copy(array);
    restores.add(
        () -> {
          if (Objects.deepEquals(array, rounded)) {
            System.arraycopy(original, 0, array, 0, length);
          }
        });
  }

  private static Object copy(Object array) {
    Object copy = Array.newInstance(array.getClass().getComponentType(), Array.getLength(array));
    System.arraycopy(array, 0, copy, 0, Array.getLength(array));
    return copy;
  }

  /** A vector is a record too, all of whose components are halves if it is. */
  private Object roundRecord(Object record, boolean half) throws ReflectiveOperationException {
    List<Field> all = fields(record.getClass());
    List<Field> affected = half ? all : FIELDS.get(record.getClass());
    @Nullable Object[] components = new Object[all.size()];
    boolean changed = false;
    for (int i = 0; i < components.length; i++) {
      Field field = all.get(i);
      Object old = field.get(record);
      components[i] =
          affected.contains(field)
              ? round(old, half || field.isAnnotationPresent(Half.class))
              : old;
      changed |= !Objects.equals(old, components[i]);
    }
    if (!changed) {
      return record;
    }
    Constructor<?> canonical =
        record
            .getClass()
            .getDeclaredConstructor(all.stream().map(Field::getType).toArray(Class<?>[]::new));
    canonical.setAccessible(true);
    return canonical.newInstance(components);
  }

  private void roundFields(Object owner) throws IllegalAccessException {
    for (Field field : FIELDS.get(owner.getClass())) {
      Object original = field.get(owner);
      Object rounded = round(original, field.isAnnotationPresent(Half.class));
      if (!Objects.equals(original, rounded) && !Modifier.isFinal(field.getModifiers())) {
        field.set(owner, rounded);
        restores.add(() -> restore(field, owner, original, rounded));
      }
    }
  }

  private static void restore(
      Field field, Object owner, @Nullable Object original, @Nullable Object rounded) {
    try {
      if (Objects.equals(field.get(owner), rounded)) {
        field.set(owner, original);
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot reach " + field + " again", e);
    }
  }
}
