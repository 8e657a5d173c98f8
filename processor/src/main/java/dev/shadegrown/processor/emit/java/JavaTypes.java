package dev.shadegrown.processor.emit.java;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.TypeNames;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Stream;

/** Spells the types of data in generated Java. */
public final class JavaTypes {
  private JavaTypes() {}

  /** The Java type of a value; {@code Object} for a class that generated code cannot name. */
  public static TypeName of(Type type) {
    if (type instanceof Type.Scalar scalar) {
      return switch (scalar) {
        case VOID -> TypeName.VOID;
        case BOOL -> TypeName.BOOLEAN;
        case INT, UINT -> TypeName.INT;
        case FLOAT, HALF -> TypeName.FLOAT;
        case LONG -> TypeName.LONG;
        case BYTE -> TypeName.BYTE;
        case SHORT -> TypeName.SHORT;
        case CHAR -> TypeName.CHAR;
        case DOUBLE -> TypeName.DOUBLE;
      };
    }
    if (type instanceof Type.Array array) {
      return array.element() instanceof Type.Atomic
          ? ClassName.get(AtomicIntegerArray.class)
          : ArrayTypeName.of(of(array.element()));
    }
    if (type instanceof Type.Atomic) {
      return ClassName.get(AtomicInteger.class);
    }
    if (type instanceof Type.Enumeration enumeration) {
      return of(enumeration.java());
    }
    return type instanceof Type.Struct struct
        ? of(requireNonNull(struct.java()))
        : ClassName.get("dev.shadegrown", TypeNames.java(type));
  }

  /** The type of a class; {@code Object} if generated code cannot name it or an argument of it. */
  public static TypeName of(JavaName java) {
    TypeName[] arguments =
        java.arguments().stream().map(argument -> of(argument).box()).toArray(TypeName[]::new);
    if (!java.nameable() || Stream.of(arguments).anyMatch(JavaTypes::isErased)) {
      return ClassName.OBJECT;
    }
    return arguments.length == 0 ? raw(java) : ParameterizedTypeName.get(raw(java), arguments);
  }

  /** The name of a class, without its arguments. */
  public static ClassName raw(JavaName java) {
    List<String> names = java.simpleNames();
    return ClassName.get(
        java.packageName(), names.get(0), names.subList(1, names.size()).toArray(String[]::new));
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

  private static boolean isErased(TypeName type) {
    return type instanceof ArrayTypeName array
        ? isErased(array.componentType())
        : type.equals(ClassName.OBJECT);
  }
}
