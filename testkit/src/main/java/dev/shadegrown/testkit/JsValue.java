package dev.shadegrown.testkit;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Spells Java values as the JavaScript values that exported modules take. It knows no layouts. */
public final class JsValue {
  private JsValue() {}

  /**
   * Returns an expression for a number, a vector, a matrix, a struct, an array, a list or a map.
   */
  @SuppressWarnings("EnumOrdinal") // A shader holds an enum as its ordinal.
  public static String of(Object value) {
    return switch (value) {
      case Long number -> number + "n";
      case Float number -> Double.toString(number);
      case Character unit -> Integer.toString(unit);
      case Enum<?> constant -> Integer.toString(constant.ordinal());
      case Number _, Boolean _, AtomicIntegerArray _ -> value.toString();
      case String text -> Page.GSON.toJson(text);
      case List<?> list -> of(list.toArray());
      case Map<?, ?> map ->
          map.entrySet().stream()
              .map(entry -> of(entry.getKey()) + ":" + of(entry.getValue()))
              .collect(joining(",", "{", "}"));
      case Object array when array.getClass().isArray() ->
          IntStream.range(0, Array.getLength(array))
              .mapToObj(i -> of(Array.get(array, i)))
              .collect(joining(",", "[", "]"));
      case Object vector when isVector(vector) -> of(numbers(vector).toArray());
      default ->
          fields(value)
              .map(field -> of(field.getName()) + ":" + of(get(field, value)))
              .collect(joining(",", "{", "}"));
    };
  }

  private static boolean isVector(Object value) {
    return value.getClass().getName().matches("dev\\.shadegrown\\.([BIU]?Vec|Mat)\\d(x\\d)?");
  }

  private static Stream<Object> numbers(Object value) {
    return isVector(value)
        ? fields(value).flatMap(field -> numbers(get(field, value)))
        : Stream.of(value);
  }

  private static Stream<Field> fields(Object value) {
    return Stream.of(value.getClass().getDeclaredFields())
        .filter(field -> !Modifier.isStatic(field.getModifiers()));
  }

  private static Object get(Field field, Object owner) {
    field.setAccessible(true);
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
