package dev.shadegrown.tests.layout;

import dev.shadegrown.Cpu;
import dev.shadegrown.reflect.Reflection;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One compiled {@link RandomShader}. The JVM, which knows no layouts, says what is right. */
record LayoutCase(Class<?> holder) {
  /** A new instance of the shader, with the same data each time. */
  Record create() {
    return (Record) unchecked(() -> holder.getMethod("create").invoke(null));
  }

  /** An instance on which the JVM has run the compute entry. */
  Record expected() {
    Record shader = create();
    Cpu.run(shader, 1);
    return shader;
  }

  /** How many of the first words of {@code out} the fragment entry draws. */
  int drawn() {
    return unchecked(() -> holder.getField("DRAWN").getInt(null));
  }

  Reflection reflection() {
    return unchecked(
        () ->
            (Reflection)
                holder
                    .getClassLoader()
                    .loadClass(holder.getName() + "_MainShader")
                    .getField("REFLECTION")
                    .get(null));
  }

  /** Fails unless a run on the target left in {@code actual} what the JVM leaves. */
  void check(String target, Record actual) {
    Record expected = expected();
    int word =
        Arrays.mismatch((int[]) component(actual, "out"), (int[]) component(expected, "out"));
    if (word >= 0) {
      throw new AssertionError(target + " read word " + word + " wrongly");
    }
    if (has(actual, "copy")
        && !describe(component(actual, "copy")).equals(describe(component(expected, "copy")))) {
      throw new AssertionError(
          target
              + " wrote "
              + describe(component(actual, "copy"))
              + ", not "
              + describe(component(expected, "copy")));
    }
  }

  private static boolean has(Record owner, String name) {
    return Stream.of(owner.getClass().getRecordComponents())
        .anyMatch(component -> component.getName().equals(name));
  }

  static Field field(Object owner, String name) {
    Field field = unchecked(() -> owner.getClass().getDeclaredField(name));
    field.setAccessible(true);
    return field;
  }

  static Object component(Object owner, String name) {
    return unchecked(() -> field(owner, name).get(owner));
  }

  /** A value's every part. */
  static String describe(Object value) {
    if (value.getClass().isArray()) {
      return IntStream.range(0, Array.getLength(value))
          .mapToObj(i -> describe(Array.get(value, i)))
          .toList()
          .toString();
    }
    if (value instanceof Character unit) {
      return String.valueOf((int) unit);
    }
    if (value instanceof Enum
        || value instanceof AtomicIntegerArray
        || value instanceof Number
        || value instanceof Boolean) {
      return value.toString();
    }
    return Stream.of(value.getClass().getDeclaredFields())
        .filter(field -> !Modifier.isStatic(field.getModifiers()))
        .map(field -> describe(component(value, field.getName())))
        .collect(Collectors.joining(", ", "{", "}"));
  }

  interface Reflective<T> {
    T call() throws ReflectiveOperationException;
  }

  static <T> T unchecked(Reflective<T> work) {
    try {
      return work.call();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
