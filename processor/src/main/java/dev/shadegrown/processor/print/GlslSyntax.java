package dev.shadegrown.processor.print;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.lower.target.Target;

/** GLSL's types and literals. */
record GlslSyntax(ModuleNames names) implements Syntax {
  @Override
  public Target target() {
    return Target.GLSL;
  }

  @Override
  public String type(Type type) {
    return element(type) + sizes(type);
  }

  /** A type and a name, with an array's sizes after the name. */
  String declaration(Type type, String name) {
    return element(type) + " " + name + sizes(type);
  }

  private static String sizes(Type type) {
    return type instanceof Type.Array array
        ? "[" + (array.runtimeSized() ? "" : array.length()) + "]" + sizes(array.element())
        : "";
  }

  private String element(Type type) {
    if (type instanceof Type.Struct struct) {
      return names.of(struct);
    }
    if (type instanceof Type.Array array) {
      return element(array.element());
    }
    if (type instanceof Type.Atomic atomic) {
      return element(atomic.element());
    }
    if (type instanceof Type.Matrix matrix) {
      return "mat"
          + matrix.columns()
          + (matrix.rows() == matrix.columns() ? "" : "x" + matrix.rows());
    }
    if (type instanceof Type.Vector vector) {
      String element = element(vector.element());
      return (element.equals("float") ? "" : element.substring(0, 1)) + "vec" + vector.size();
    }
    if (type instanceof Type.Enumeration) {
      return "int";
    }
    return switch (type.scalar()) {
      case VOID -> "void";
      case BOOL -> "bool";
      case UINT -> "uint";
      case FLOAT, HALF -> "float";
      case LONG, DOUBLE -> "ivec2";
      default -> "int";
    };
  }

  @Override
  public String literal(Expr.Literal literal, boolean typed) {
    Object value = literal.value();
    if (value instanceof Float number) {
      return FloatLiterals.spell(number);
    }
    if (literal.type().wide()) {
      long number = Syntax.bits(value);
      return "ivec2(" + signed((int) number) + ", " + signed((int) (number >> 32)) + ")";
    }
    if (value instanceof Integer number) {
      return literal.type() == Type.Scalar.UINT ? Syntax.unsigned(number) : signed(number);
    }
    return value.toString();
  }

  private static String signed(int number) {
    return number == Integer.MIN_VALUE ? "int(0x80000000u)" : Integer.toString(number);
  }
}
