package dev.shadegrown.cli;

import dev.shadegrown.Vec2;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Gives a previewed shader's components the values that the compiler chose for them. */
final class PreviewInputs {
  /** The state of the preview, with the size and the mouse in pixels from the top left. */
  record Moment(float time, long frame, Vec2 size, Vec2 mouse) {}

  private static final Map<String, Function<Moment, DoubleStream>> SOURCES =
      Map.of(
          "TIME", now -> DoubleStream.of(now.time),
          "FRAME", now -> DoubleStream.of((double) now.frame),
          "SIZE", now -> DoubleStream.of(now.size.x(), now.size.y()),
          "WIDTH", now -> DoubleStream.of(now.size.x()),
          "HEIGHT", now -> DoubleStream.of(now.size.y()),
          "ASPECT", now -> DoubleStream.of(now.size.x() / now.size.y()),
          "POINTER", now -> DoubleStream.of(now.mouse.x(), now.mouse.y()));

  private PreviewInputs() {}

  /**
   * Returns a component's value at each moment.
   *
   * @param line its name, and then the name of its source or its numbers, with spaces between
   */
  static Function<Moment, Object> of(String line, Class<?> type) {
    String[] words = line.split(" ", -1);
    boolean plain = type.isPrimitive() || type.isEnum() || isVectorOrMatrix(type);
    if (words.length == 1 || !plain) {
      throw new UserError(
          "preview has no value for the component %s %s; it supplies float time, Vec2 size and Vec2 mouse, %s"
              .formatted(
                  type.getSimpleName(),
                  words[0],
                  plain
                      ? "and what the Javadoc states, as in @param " + words[0] + " default …"
                      : "but no buffers, textures or records"));
    }
    Function<Moment, DoubleStream> source = SOURCES.get(words[1]);
    if (source != null) {
      return now -> make(type, source.apply(now).iterator());
    }
    Object fixed =
        make(type, Arrays.stream(words).skip(1).mapToDouble(Double::parseDouble).iterator());
    return now -> fixed;
  }

  private static boolean isVectorOrMatrix(Class<?> type) {
    return type.isRecord() && type.getPackageName().equals(Vec2.class.getPackageName());
  }

  /** Takes as many numbers as the type has. */
  private static Object make(Class<?> type, PrimitiveIterator.OfDouble numbers) {
    if (!type.isRecord()) {
      return scalar(type, numbers.nextDouble());
    }
    Class<?>[] parts =
        Stream.of(type.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    try {
      return type.getConstructor(parts)
          .newInstance(Stream.of(parts).map(part -> make(part, numbers)).toArray());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static Object scalar(Class<?> type, double number) {
    long whole = Math.round(number);
    return switch (type.getName()) {
      case "float" -> (float) number;
      case "double" -> number;
      case "boolean" -> number != 0;
      case "byte" -> (byte) whole;
      case "short" -> (short) whole;
      case "char" -> (char) whole;
      case "int" -> (int) whole;
      case "long" -> whole;
      default -> type.getEnumConstants()[(int) whole];
    };
  }
}
