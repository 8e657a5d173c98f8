package dev.shadegrown.internal.cpu;

import dev.shadegrown.internal.Instantiator;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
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

  private static boolean isArrayLike(@Nullable Object made, Object wanted) {
    return made != null
        && made.getClass().isArray()
        && Array.getLength(made) == Array.getLength(wanted);
  }
}
