package dev.shadegrown.tests.builtins;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Scalars and records of them, as Java source and as the words that a shader moves them in. */
final class Values {
  private Values() {}

  static boolean isValue(Class<?> type) {
    return type.isPrimitive() ? type != void.class && type != double.class : type.isRecord();
  }

  /** Builds a value from the scalars that {@code next} gives for each primitive type. */
  static Object build(Class<?> type, Function<Class<?>, Object> next) {
    if (type.isPrimitive()) {
      return next.apply(type);
    }
    Constructor<?> constructor = type.getConstructors()[0];
    try {
      return constructor.newInstance(
          Stream.of(constructor.getParameterTypes()).map(part -> build(part, next)).toArray());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(type.getName(), e);
    }
  }

  /** The scalars of a value, in order. */
  static Stream<Object> scalars(Object value) {
    if (!(value instanceof Record)) {
      return Stream.of(value);
    }
    return Stream.of(value.getClass().getRecordComponents())
        .flatMap(part -> scalars(component(value, part)));
  }

  static IntStream words(Object scalar) {
    return switch (scalar) {
      case Float x -> IntStream.of(Float.floatToRawIntBits(x));
      case Long x -> IntStream.of(x.intValue(), (int) (x >> 32));
      case Boolean x -> IntStream.of(x ? 1 : 0);
      case Character x -> IntStream.of(x);
      default -> IntStream.of(((Number) scalar).intValue());
    };
  }

  /**
   * The expression that builds a value from the words that {@code word} names one after another.
   */
  static String load(Class<?> type, Supplier<String> word) {
    return switch (type.getName()) {
      case "float" -> "Float.intBitsToFloat(" + word.get() + ")";
      case "long" -> "join(" + word.get() + ", " + word.get() + ")";
      case "boolean" -> "(" + word.get() + " != 0)";
      case "int", "short", "byte", "char" -> "((" + type + ") " + word.get() + ")";
      default ->
          Stream.of(type.getRecordComponents())
              .map(part -> load(part.getType(), word))
              .collect(Collectors.joining(", ", "new " + type.getSimpleName() + "(", ")"));
    };
  }

  /** An expression for each word of a value. */
  static Stream<String> store(Class<?> type, String value) {
    return switch (type.getName()) {
      case "float" -> Stream.of("Float.floatToRawIntBits(" + value + ")");
      case "long" -> Stream.of("(int) " + value, "(int) (" + value + " >> 32)");
      case "boolean" -> Stream.of(value + " ? 1 : 0");
      case "int", "short", "byte", "char" -> Stream.of(value);
      default ->
          Stream.of(type.getRecordComponents())
              .flatMap(part -> store(part.getType(), value + "." + part.getName() + "()"));
    };
  }

  private static Object component(Object record, RecordComponent part) {
    try {
      return part.getAccessor().invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(part.getName(), e);
    }
  }
}
