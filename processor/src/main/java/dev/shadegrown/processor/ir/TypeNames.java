package dev.shadegrown.processor.ir;

import java.util.Locale;

/** Spells types as a Java programmer knows them. */
public final class TypeNames {
  private TypeNames() {}

  /** The simple Java name of a value's type, without what annotations add. */
  public static String java(Type type) {
    if (type instanceof Type.Scalar scalar) {
      return switch (scalar) {
        case BOOL -> "boolean";
        case UINT -> "int";
        case HALF -> "float";
        default -> type.toString().toLowerCase(Locale.ROOT);
      };
    }
    if (type instanceof Type.Vector vector) {
      String prefix =
          switch (vector.element()) {
            case INT -> "I";
            case UINT -> "U";
            case BOOL -> "B";
            default -> "";
          };
      return prefix + "Vec" + vector.size();
    }
    if (type instanceof Type.Matrix matrix) {
      return "Mat"
          + matrix.columns()
          + (matrix.columns() == matrix.rows() ? "" : "x" + matrix.rows());
    }
    if (type instanceof Type.Array array) {
      return array.element() instanceof Type.Atomic
          ? "AtomicIntegerArray"
          : java(array.element()) + "[]";
    }
    if (type instanceof Type.Enumeration enumeration) {
      return enumeration.java().simple();
    }
    if (type instanceof Type.Struct struct) {
      return struct.name();
    }
    return type instanceof Type.Atomic ? "AtomicInteger" : "a texture or a sampler";
  }

  /** A name for a type that can be part of an identifier. */
  public static String word(Type type) {
    return java(type).replace("[]", "Array");
  }
}
