package dev.shadegrown.internal.cpu;

import dev.shadegrown.Length;
import dev.shadegrown.Workgroup;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Supplier;

/** Makes the zeroed values of an entry's {@link Workgroup} parameters. */
final class SharedMemory {
  private SharedMemory() {}

  /** Returns a maker of one workgroup's memory, by parameter position. */
  static Supplier<Object[]> of(Method entry) {
    Parameter[] parameters = entry.getParameters();
    Map<Integer, Supplier<Object>> makers = new HashMap<>();
    for (int i = 0; i < parameters.length; i++) {
      Workgroup shared = parameters[i].getAnnotation(Workgroup.class);
      if (shared != null) {
        makers.put(
            i,
            zero(
                parameters[i].getType(),
                shared.value().length > 0 ? shared.value() : lengths(parameters[i])));
      }
    }
    return () -> {
      Object[] memory = new Object[parameters.length];
      makers.forEach((position, maker) -> memory[position] = maker.get());
      return memory;
    };
  }

  private static int[] lengths(AnnotatedElement element) {
    Length length = element.getAnnotation(Length.class);
    return length == null ? new int[0] : length.value();
  }

  private static Supplier<Object> zero(Class<?> type, int[] lengths) {
    if (type.isArray() || type == AtomicIntegerArray.class) {
      if (lengths.length == 0) {
        throw new IllegalArgumentException(
            "a workgroup's " + type.getSimpleName() + " needs a length, as in @Workgroup(256)");
      }
      return type.isArray()
          ? array(type.getComponentType(), lengths)
          : () -> new AtomicIntegerArray(lengths[0]);
    }
    if (type == AtomicInteger.class) {
      return AtomicInteger::new;
    }
    if (type.isPrimitive() || type.isEnum()) {
      Object zero =
          type.isEnum() ? type.getEnumConstants()[0] : Array.get(Array.newInstance(type, 1), 0);
      return () -> zero;
    }
    return struct(type);
  }

  private static Supplier<Object> array(Class<?> element, int[] lengths) {
    if (element.isPrimitive()) {
      return () -> Array.newInstance(element, lengths[0]);
    }
    Supplier<Object> zero = zero(element, Arrays.copyOfRange(lengths, 1, lengths.length));
    return () -> {
      Object[] array = (Object[]) Array.newInstance(element, lengths[0]);
      Arrays.setAll(array, i -> zero.get());
      return array;
    };
  }

  private static Supplier<Object> struct(Class<?> type) {
    Map<Field, Supplier<Object>> fields = new LinkedHashMap<>();
    for (Field field : type.getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers())) {
        fields.put(field, zero(field.getType(), lengths(field)));
      }
    }
    Class<?>[] members = fields.keySet().stream().map(Field::getType).toArray(Class<?>[]::new);
    Constructor<?> constructor =
        Arrays.stream(type.getDeclaredConstructors())
            .filter(
                candidate ->
                    !type.isRecord() || Arrays.equals(candidate.getParameterTypes(), members))
            .min(Comparator.comparingInt(Constructor::getParameterCount))
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        type.getName()
                            + " cannot be workgroup memory; use a record or a final class"));
    constructor.setAccessible(true);
    List<Supplier<Object>> arguments =
        type.isRecord()
            ? List.copyOf(fields.values())
            : Arrays.stream(constructor.getParameterTypes())
                .map(parameter -> zero(parameter, new int[4]))
                .toList();
    return () -> {
      try {
        Object value = constructor.newInstance(arguments.stream().map(Supplier::get).toArray());
        if (!type.isRecord()) {
          // No constructor runs on the GPU, so undo whatever this one set.
          for (Map.Entry<Field, Supplier<Object>> field : fields.entrySet()) {
            field.getKey().setAccessible(true);
            field.getKey().set(value, field.getValue().get());
          }
        }
        return value;
      } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException(
            "workgroup memory starts as zeros, which " + type.getName() + " refuses", e);
      }
    };
  }
}
