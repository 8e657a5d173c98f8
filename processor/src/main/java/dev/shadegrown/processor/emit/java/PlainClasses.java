package dev.shadegrown.processor.emit.java;

import java.util.Map;

/** Generates the classes that have no code. */
public final class PlainClasses {
  private PlainClasses() {}

  /** The class that takes a library's source to other compilations, in strings and ints. */
  public static JavaFile carrier(
      String packageName, String name, String library, Map<String, Object> constants) {
    JavaClass type =
        new JavaClass(
            "The source of " + library + ", for shaders elsewhere.", "public final class", name);
    constants.forEach(
        (field, value) ->
            type.constant(
                "For the Shadegrown compiler.",
                "public",
                value instanceof String ? JavaTypes.named(String.class) : "int",
                field,
                value instanceof String text ? Literals.constant(text) : value.toString()));
    type.noInstances();
    return type.file(packageName);
  }

  /** What takes the place of a class that the errors of {@code origin} left ungenerated. */
  public static JavaFile standIn(String packageName, String name, String origin) {
    return new JavaClass(
            "Empty, because {@code " + origin + "} has errors.", "public interface", name)
        .file(packageName);
  }
}
