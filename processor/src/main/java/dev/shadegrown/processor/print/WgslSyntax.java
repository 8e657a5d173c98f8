package dev.shadegrown.processor.print;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.lower.target.Target;

/** WGSL's types and literals. */
record WgslSyntax(ModuleNames names) implements Syntax {
  @Override
  public Target target() {
    return Target.WGSL;
  }

  @Override
  public String type(Type type) {
    if (type instanceof Type.Struct struct) {
      return names.of(struct);
    }
    if (type instanceof Type.Array array) {
      return "array<"
          + type(array.element())
          + (array.runtimeSized() ? "" : ", " + names.length(array))
          + ">";
    }
    if (type instanceof Type.Atomic atomic) {
      return "atomic<" + type(atomic.element()) + ">";
    }
    if (type instanceof Type.Matrix matrix) {
      return "mat" + matrix.columns() + "x" + matrix.rows() + "f";
    }
    if (type instanceof Type.Vector vector) {
      String element = type(vector.element());
      String suffix =
          switch (vector.element()) {
            case BOOL -> "<bool>";
            case HALF -> "h";
            default -> element.substring(0, 1);
          };
      return "vec" + vector.size() + suffix;
    }
    return switch (type.scalar()) {
      case BOOL -> "bool";
      case UINT -> "u32";
      case FLOAT -> "f32";
      case HALF -> "f16";
      case LONG, DOUBLE -> "vec2i";
      default -> "i32";
    };
  }

  @Override
  public String literal(Expr.Literal literal, boolean typed) {
    Object value = literal.value();
    if (value instanceof Float number) {
      return FloatLiterals.spell(number)
          + (literal.type() == Type.Scalar.HALF ? "h" : typed ? "f" : "");
    }
    if (literal.type().wide()) {
      long number = Syntax.bits(value);
      return "vec2i(" + (int) number + ", " + (number >> 32) + ")";
    }
    if (!(value instanceof Integer number)) {
      return value.toString();
    }
    if (literal.type() == Type.Scalar.UINT) {
      return Syntax.unsigned(number);
    }
    if (number == Integer.MIN_VALUE) {
      return "i32(" + number + ")";
    }
    return number + (typed ? "i" : "");
  }
}
