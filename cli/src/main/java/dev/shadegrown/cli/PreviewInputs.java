package dev.shadegrown.cli;

import dev.shadegrown.Vec2;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives a previewed shader's components their values, by the names that the web page knows. */
final class PreviewInputs {
  /** The state of the preview, with the size and the mouse in pixels from the top left. */
  record Moment(float time, long frame, Vec2 size, Vec2 mouse) {}

  /** A component, and what its Javadoc says about it. */
  record Component(String name, String doc) {}

  private record Supplied(String names, int count, Function<Moment, float[]> numbers) {}

  private static final List<Supplied> SUPPLIED =
      List.of(
          new Supplied("(elapsed)?(time|seconds)|t", 1, now -> new float[] {now.time}),
          new Supplied("frame(index|number|count)?", 1, now -> new float[] {(float) now.frame}),
          new Supplied(
              "(screen|canvas|viewport)?(resolution|size)|viewport|screen",
              2,
              now -> now.size.toArray()),
          new Supplied("width", 1, now -> new float[] {now.size.x()}),
          new Supplied("height", 1, now -> new float[] {now.size.y()}),
          new Supplied("aspect(ratio)?", 1, now -> new float[] {now.size.x() / now.size.y()}),
          new Supplied("mouse|pointer", 2, now -> now.mouse.toArray()));

  private static final Pattern DEFAULT =
      Pattern.compile("(?i)\\bdefaults?\\s+(?:to\\s+|is\\s+)?(\\([^)]*\\)|[\\w.+-]*\\w)");
  private static final Pattern NUMBER = Pattern.compile("(?i)-?\\d*\\.?\\d+(e-?\\d+)?");

  private PreviewInputs() {}

  /**
   * Returns the component's value at each moment: its stated default, or what its name asks for.
   */
  static Function<Moment, Object> of(Component component, Class<?> type) {
    Matcher stated = DEFAULT.matcher(component.doc());
    Optional<Object> fixed = stated.find() ? parse(stated.group(1), type) : Optional.empty();
    if (fixed.isPresent()) {
      return now -> fixed.get();
    }
    String name = component.name().replaceFirst("^(u_|[iu](?=[A-Z]))", "").toLowerCase(Locale.ROOT);
    for (Supplied supplied : SUPPLIED) {
      if (name.matches(supplied.names()) && supplied.count() == numbersIn(type)) {
        return now -> make(type, supplied.numbers().apply(now));
      }
    }
    boolean plain = numbersIn(type) > 0 || type == boolean.class || type.isEnum();
    throw new UserError(
        "preview has no value for the component %s %s; it supplies float time, Vec2 size and Vec2 mouse, %s"
            .formatted(
                type.getSimpleName(),
                component.name(),
                plain
                    ? "and what the Javadoc states, as in @param " + component.name() + " default …"
                    : "but no buffers, textures or records"));
  }

  private static Optional<Object> parse(String text, Class<?> type) {
    if (type == boolean.class || type.isEnum()) {
      Stream<?> choices =
          type.isEnum() ? Stream.of(type.getEnumConstants()) : Stream.of(true, false);
      return choices
          .filter(choice -> choice.toString().equals(text))
          .findFirst()
          .map(Object.class::cast);
    }
    List<Float> given =
        NUMBER.matcher(text).results().map(match -> Float.valueOf(match.group())).toList();
    float[] numbers = new float[numbersIn(type)];
    if (given.isEmpty() || numbers.length == 0) {
      return Optional.empty();
    }
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = given.get(i % given.size());
    }
    return Optional.of(make(type, numbers));
  }

  /** Returns how many numbers a scalar or a vector has, and 0 for any other type. */
  private static int numbersIn(Class<?> type) {
    if (type.getName().matches("dev\\.shadegrown\\.[IU]?Vec\\d")) {
      return type.getRecordComponents().length;
    }
    return type == float.class || type == int.class ? 1 : 0;
  }

  private static Object make(Class<?> type, float... numbers) {
    if (type.isPrimitive()) {
      return type == int.class ? (Object) Math.round(numbers[0]) : (Object) numbers[0];
    }
    Class<?>[] parts =
        Stream.of(type.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    Object[] values =
        IntStream.range(0, parts.length).mapToObj(i -> make(parts[i], numbers[i])).toArray();
    try {
      return type.getConstructor(parts).newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
