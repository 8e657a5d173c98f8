package dev.shadegrown.internal.cpu;

import dev.shadegrown.Vec2;
import dev.shadegrown.internal.Instantiator;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies a shader, or an object of its data, with new values in some fields. */
public final class Copier {
  private static final ClassValue<Copier> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Copier computeValue(Class<?> type) {
          return new Copier(type);
        }
      };

  private static final byte MARK = 77;
  private static final String VALUES = Vec2.class.getPackageName();

  private final Field[] fields;
  private final Instantiator instantiator;

  private Copier(Class<?> type) {
    fields = HalfRounding.fields(type).toArray(Field[]::new);
    instantiator = new Instantiator(type, fields);
    instantiator.constructor.setAccessible(true);
  }

  /**
   * Returns a copy that shares all but the changed fields. Where the constructor makes its own
   * array for one of those, that array gets the new elements.
   *
   * @throws IllegalArgumentException if the class allows no such copy
   */
  public static Object with(Object original, Map<String, ?> changes) {
    try {
      return BY_CLASS.get(original.getClass()).copy(original, changes);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          "cannot copy a "
              + original.getClass().getName()
              + "; its constructor must keep its arguments as they are",
          e);
    }
  }

  @SuppressWarnings("ReferenceEquality") // An equal copy of a component would hide its changes.
  private Object copy(Object original, Map<String, ?> changes) throws ReflectiveOperationException {
    Object[] values = new Object[fields.length];
    for (int i = 0; i < values.length; i++) {
      Object changed = changes.get(fields[i].getName());
      values[i] = changed != null ? changed : fields[i].get(original);
    }
    if (!leavesArraysAlone(values, false) && !leavesArraysAlone(values, true)) {
      throw new InstantiationException("its constructor refused small arrays");
    }
    Object copy = instantiator.create(values);
    for (int i = 0; i < values.length; i++) {
      Field field = fields[i];
      Object made = field.get(copy);
      if (field.getType().isPrimitive() ? Objects.equals(made, values[i]) : made == values[i]) {
        continue;
      }
      if (changes.containsKey(field.getName())
          && made != field.get(original)
          && isArrayLike(made, values[i])) {
        System.arraycopy(values[i], 0, made, 0, Array.getLength(made));
      } else {
        field.set(copy, values[i]);
      }
    }
    return copy;
  }

  /**
   * Tries the constructor on stand-ins, since one that clears an output must not get the real one
   * again. Returns false if it refuses them, and throws if it changes one.
   *
   * @param small whether each int is 1, as a constructor may want that compares it with a length
   */
  private boolean leavesArraysAlone(Object[] values, boolean small)
      throws ReflectiveOperationException {
    Object[] given = standIns(values, small);
    boolean accepted = true;
    try {
      instantiator.create(given);
    } catch (InvocationTargetException refused) {
      accepted = false;
    }
    if (!Arrays.deepEquals(given, standIns(values, small))) {
      throw new InstantiationException("its constructor changes an array that it is given");
    }
    return accepted;
  }

  /** Arrays of one marked element, values as they are, and null for all else that can change. */
  private Object[] standIns(Object[] values, boolean small) {
    Object[] standIns = new Object[values.length];
    for (int i = 0; i < values.length; i++) {
      Class<?> type = fields[i].getType();
      if (type.isArray()) {
        Class<?> element = type.componentType();
        standIns[i] = Array.newInstance(element, 1);
        if (element.isPrimitive()) {
          Array.set(
              standIns[i],
              0,
              element == boolean.class
                  ? (Object) true
                  : element == char.class ? (Object) 'M' : (Object) MARK);
        }
      } else if (small && type == int.class) {
        standIns[i] = 1;
      } else if (type.isPrimitive() || type.isEnum() || type.getPackageName().equals(VALUES)) {
        standIns[i] = values[i];
      }
    }
    return standIns;
  }

  private static boolean isArrayLike(@Nullable Object made, Object wanted) {
    return made != null
        && made.getClass().isArray()
        && Array.getLength(made) == Array.getLength(wanted);
  }
}
