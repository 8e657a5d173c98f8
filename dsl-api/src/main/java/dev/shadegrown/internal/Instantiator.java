package dev.shadegrown.internal;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes an instance through the constructor that best takes its fields' values. Final fields should
 * get theirs this way, since from Java 26 on, setting one by reflection prints a warning.
 */
public final class Instantiator {
  private static final int NONE = -1;

  public final Constructor<?> constructor;
  private final Field[] fields;
  private final Class<?>[] parameters;

  /** For each parameter, the field whose value it takes. At first a guess, by type and order. */
  private volatile int[] sources;

  private volatile boolean probed;

  public Instantiator(Class<?> type, Field[] fields) {
    this.fields = fields;
    constructor = choose(type, fields);
    parameters = constructor.getParameterTypes();
    int[] guess = new int[parameters.length];
    boolean[] taken = new boolean[fields.length];
    for (int i = 0; i < guess.length; i++) {
      guess[i] = NONE;
      for (int field = 0; field < fields.length; field++) {
        if (fields[field].getType() == parameters[i] && (guess[i] == NONE || taken[guess[i]])) {
          guess[i] = field;
        }
      }
      if (guess[i] != NONE) {
        taken[guess[i]] = true;
      }
    }
    sources = guess;
    probed = type.isRecord();
  }

  /**
   * A record's canonical constructor. Of a class, one whose arguments the fields can give: the
   * longest if some are final, and else the shortest.
   */
  private static Constructor<?> choose(Class<?> type, Field[] fields) {
    Class<?>[] canonical = Stream.of(fields).map(Field::getType).toArray(Class<?>[]::new);
    boolean finals = Stream.of(fields).anyMatch(Instantiator::isFinal);
    Comparator<Constructor<?>> best =
        Comparator.comparing((Constructor<?> one) -> finals || one.getParameterCount() > 0)
            .thenComparing(one -> !Arrays.equals(one.getParameterTypes(), canonical))
            .thenComparing(one -> !List.of(canonical).containsAll(List.of(one.getParameterTypes())))
            .thenComparingInt(one -> finals ? -one.getParameterCount() : one.getParameterCount())
            .thenComparing(Constructor::toString);
    return Stream.of(type.getDeclaredConstructors()).min(best).orElseThrow();
  }

  public static boolean isFinal(Field field) {
    return Modifier.isFinal(field.getModifiers());
  }

  /** The caller sets whatever fields the constructor left with other values. */
  public Object create(Object[] values) throws ReflectiveOperationException {
    Object made = constructor.newInstance(arguments(sources, values));
    if (!probed && !hasFinals(made, values)) {
      sources = probe(values);
      probed = true;
      return constructor.newInstance(arguments(sources, values));
    }
    return made;
  }

  private boolean hasFinals(Object made, Object[] values) throws IllegalAccessException {
    for (int i = 0; i < fields.length; i++) {
      if (isFinal(fields[i]) && !Objects.equals(values[i], fields[i].get(made))) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Object[] arguments(int[] from, Object[] values) {
    @Nullable Object[] arguments = new Object[from.length];
    for (int i = 0; i < from.length; i++) {
      arguments[i] =
          from[i] == NONE ? Array.get(Array.newInstance(parameters[i], 1), 0) : values[from[i]];
    }
    return arguments;
  }

  /** Sees where each argument goes: an object by its identity, and a number by changing it. */
  @SuppressWarnings("ReferenceEquality")
  private int[] probe(Object[] values) throws ReflectiveOperationException {
    int[] found = sources.clone();
    @Nullable Object[] base = arguments(found, values);
    Object plain = constructor.newInstance(base);
    for (int i = 0; i < found.length; i++) {
      @Nullable Object[] changed = base.clone();
      changed[i] = another(base[i]);
      try {
        Object other = changed[i] == null ? null : constructor.newInstance(changed);
        for (int field = fields.length - 1; field >= 0; field--) {
          if (fields[field].getType() == parameters[i]
              && (other == null
                  ? fields[field].get(plain) == base[i]
                  : Objects.equals(fields[field].get(other), changed[i])
                      && !Objects.equals(fields[field].get(plain), changed[i]))) {
            found[i] = field;
          }
        }
      } catch (InvocationTargetException refused) {
        // The guess stands.
      }
    }
    return found;
  }

  /** A different value of the same type; null for an object other than an enum constant. */
  private static @Nullable Object another(@Nullable Object value) {
    if (value instanceof Float number) {
      return number == 1 ? 0.5f : 1f;
    } else if (value instanceof Double number) {
      return number == 1 ? 0.5 : 1.0;
    } else if (value instanceof Long number) {
      return number == 1 ? 2L : 1L;
    } else if (value instanceof Integer number) {
      return number == 1 ? 2 : 1;
    } else if (value instanceof Short number) {
      return (short) (number == 1 ? 2 : 1);
    } else if (value instanceof Byte number) {
      return (byte) (number == 1 ? 2 : 1);
    } else if (value instanceof Character letter) {
      return letter == 'a' ? 'b' : 'a';
    } else if (value instanceof Enum<?> constant) {
      return Stream.of(constant.getDeclaringClass().getEnumConstants())
          .filter(other -> !other.equals(constant))
          .findFirst()
          .orElse(null);
    }
    return value instanceof Boolean flag ? (Object) !flag : null;
  }
}
