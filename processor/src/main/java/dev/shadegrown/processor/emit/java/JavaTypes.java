package dev.shadegrown.processor.emit.java;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.TypeNames;
import java.util.ArrayList;
import java.util.List;

/** Spells types in generated Java, with each class marked so that its file may import it. */
public final class JavaTypes {
  private static final String OBJECT = named("java.lang", "Object");

  private JavaTypes() {}

  /** A top-level class. */
  public static String named(String packageName, String name) {
    return JavaFile.MARK + (packageName.isEmpty() ? "" : packageName + ".") + name + JavaFile.MARK;
  }

  /** A top-level class that the compiler has too. */
  public static String named(Class<?> type) {
    return JavaFile.MARK + type.getName() + JavaFile.MARK;
  }

  /** The Java type of a value; {@code Object} for a class that generated code cannot name. */
  public static String of(Type type) {
    if (type instanceof Type.Scalar) {
      return TypeNames.java(type);
    }
    if (type instanceof Type.Array array && !(array.element() instanceof Type.Atomic)) {
      return of(array.element()) + "[]";
    }
    if (type instanceof Type.Enumeration enumeration) {
      return of(enumeration.java());
    }
    return type instanceof Type.Struct struct
        ? of(requireNonNull(struct.java()))
        : JavaFile.MARK + binary(type) + JavaFile.MARK;
  }

  /** The same as a type argument. */
  public static String boxed(Type type) {
    String plain = of(type);
    if (!(type instanceof Type.Scalar)) {
      return plain;
    }
    return named(
        "java.lang",
        switch (plain) {
          case "int" -> "Integer";
          case "char" -> "Character";
          default -> Character.toUpperCase(plain.charAt(0)) + plain.substring(1);
        });
  }

  /** The type of a class; {@code Object} if generated code cannot name it or an argument of it. */
  static String of(JavaName java) {
    List<String> arguments = new ArrayList<>();
    boolean erased = !java.nameable();
    for (Type argument : java.arguments()) {
      arguments.add(boxed(argument));
      erased |= isErased(of(argument));
    }
    if (erased) {
      return OBJECT;
    }
    List<String> names = java.simpleNames();
    StringBuilder type = new StringBuilder(named(java.packageName(), names.get(0)));
    for (int i = 1; i < names.size(); i++) {
      type.append('.').append(names.get(i));
    }
    return arguments.isEmpty() ? type.toString() : type + "<" + String.join(", ", arguments) + ">";
  }

  /** The name by which the class of a value is found at run time; an array's ends in brackets. */
  public static String binary(Type type) {
    if (type instanceof Type.Struct struct) {
      return requireNonNull(struct.java()).binary();
    }
    if (type instanceof Type.Enumeration enumeration) {
      return enumeration.java().binary();
    }
    String simple = TypeNames.java(type);
    if (type instanceof Type.Vector || type instanceof Type.Matrix) {
      return "dev.shadegrown." + simple;
    }
    return simple.startsWith("Atomic") ? "java.util.concurrent.atomic." + simple : simple;
  }

  /** Whether a type is {@code Object}, or an array of that. */
  public static boolean isErased(String type) {
    return type.startsWith(OBJECT);
  }
}
