package dev.shadegrown.processor.wgsl;

import dev.shadegrown.processor.wgsl.Value.Single;
import dev.shadegrown.processor.wgsl.WgslType.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * WGSL's literals, conversions and operators, on constants. What has no value is an {@link
 * ArithmeticException} whose message says why.
 */
final class Arithmetic {
  private Arithmetic() {}

  static Single literal(String text) {
    if (text.equals("true") || text.equals("false")) {
      return Single.of(text.equals("true"));
    }
    boolean hex = text.startsWith("0x") || text.startsWith("0X");
    boolean exponent = hex && (text.contains("p") || text.contains("P"));
    int end = text.length();
    while ((hex && !exponent ? "liu" : "liufh").indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    String digits = text.substring(0, end);
    boolean real = exponent || digits.contains(".") || (!hex && digits.matches(".*[eE].*"));
    Scalar type =
        switch (text.substring(end)) {
          case "i" -> Scalar.I32;
          case "u" -> Scalar.U32;
          case "li" -> Scalar.I64;
          case "lu" -> Scalar.U64;
          case "f" -> Scalar.F32;
          case "h" -> Scalar.F16;
          case "lf" -> Scalar.F64;
          default -> real ? Scalar.ABSTRACT_FLOAT : Scalar.ABSTRACT_INT;
        };
    if (type.isFloat()) {
      return real(type, Double.parseDouble(hex && !exponent ? digits + "p0" : digits));
    }
    try {
      return exact(type, hex ? Long.parseLong(digits.substring(2), 16) : Long.parseLong(digits));
    } catch (NumberFormatException e) {
      throw new ArithmeticException("this number is too large");
    }
  }

  static Single real(Scalar type, double value) {
    double rounded = type == Scalar.F32 || type == Scalar.F16 ? (double) (float) value : value;
    if (!Double.isFinite(rounded)) {
      throw new ArithmeticException("this has no finite value");
    }
    return new Single(type, 0, rounded);
  }

  /** An integer, wrapped to its type's width. */
  static Single whole(Scalar type, long value) {
    return new Single(
        type,
        type == Scalar.I32 ? (int) value : type == Scalar.U32 ? value & 0xFFFFFFFFL : value,
        0);
  }

  private static Single exact(Scalar type, long value) {
    Single result = whole(type, value);
    if (result.whole() != value) {
      throw new ArithmeticException(value + " does not fit in a " + type);
    }
    return result;
  }

  /** What {@code type(value)} gives. */
  static Single convert(Single value, Scalar type) {
    if (type == Scalar.BOOL) {
      return Single.of(value.isTrue());
    }
    if (type.isFloat()) {
      return real(type, value.asDouble());
    }
    if (!value.type().isFloat()) {
      return value.type() == Scalar.ABSTRACT_INT
          ? exact(type, value.whole())
          : whole(type, value.whole());
    }
    long truncated = (long) value.real();
    return whole(
        type,
        type == Scalar.I32
            ? (int) value.real()
            : type == Scalar.U32 ? Math.max(0, Math.min(0xFFFFFFFFL, truncated)) : truncated);
  }

  /** The type that a value has once it is stored. */
  static Scalar concrete(Scalar type) {
    return type == Scalar.ABSTRACT_INT
        ? Scalar.I32
        : type == Scalar.ABSTRACT_FLOAT ? Scalar.F32 : type;
  }

  /** The values in the one type that they all convert to by themselves. */
  static List<Single> unify(List<Single> values) {
    Scalar type = values.get(0).type();
    for (Single value : values) {
      if (widens(type, value.type())) {
        type = value.type();
      } else if (!widens(value.type(), type)) {
        throw new ArithmeticException(
            "this mixes " + concrete(type) + " and " + concrete(value.type()));
      }
    }
    List<Single> unified = new ArrayList<>();
    for (Single value : values) {
      unified.add(convert(value, type));
    }
    return unified;
  }

  static boolean widens(Scalar from, Scalar to) {
    return from == to
        || (from == Scalar.ABSTRACT_INT && to != Scalar.BOOL)
        || (from == Scalar.ABSTRACT_FLOAT && to.isFloat());
  }

  /** A scalar as its one component. */
  static List<Single> components(Value value) {
    if (value instanceof Value.Vector vector) {
      return vector.components();
    }
    if (value instanceof Single single) {
      return List.of(single);
    }
    throw new ArithmeticException("only numbers and vectors can be computed with here");
  }

  /** Applies a function to each component of vectors, among which a scalar stands for all. */
  static Value each(List<Value> operands, Function<List<Single>, Single> function) {
    int count = 1;
    for (Value operand : operands) {
      count = Math.max(count, components(operand).size());
    }
    List<Single> results = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      List<Single> arguments = new ArrayList<>();
      for (Value operand : operands) {
        List<Single> all = components(operand);
        if (all.size() > 1 && all.size() < count) {
          throw new ArithmeticException("these vectors differ in size");
        }
        arguments.add(all.get(all.size() == 1 ? 0 : i));
      }
      results.add(function.apply(arguments));
    }
    return count == 1 ? results.get(0) : new Value.Vector(results);
  }

  static Single unary(String operator, Single value) {
    Scalar type = value.type();
    if (operator.equals("!") && type == Scalar.BOOL) {
      return Single.of(!value.isTrue());
    }
    if (operator.equals("-") && type != Scalar.BOOL) {
      return binary("-", convert(Single.of(false), type), value);
    }
    if (operator.equals("~") && type != Scalar.BOOL && !type.isFloat()) {
      return whole(type, ~value.whole());
    }
    throw undefined(operator, type);
  }

  static Single binary(String operator, Single left, Single right) {
    if (operator.equals("<<") || operator.equals(">>")) {
      return shift(operator, left, right);
    }
    List<Single> both = unify(List.of(left, right));
    Single a = both.get(0);
    Single b = both.get(1);
    int order = compare(a, b);
    return switch (operator) {
      case "==" -> Single.of(order == 0);
      case "!=" -> Single.of(order != 0);
      case "<" -> Single.of(order < 0);
      case "<=" -> Single.of(order <= 0);
      case ">" -> Single.of(order > 0);
      case ">=" -> Single.of(order >= 0);
      default ->
          a.type().isFloat()
              ? real(a.type(), floats(operator, a.real(), b.real()))
              : whole(a.type(), integers(operator, a.whole(), b.whole()));
    };
  }

  static int compare(Single a, Single b) {
    return a.type().isFloat()
        ? (int) Math.signum(a.real() - b.real())
        : Long.compare(a.whole(), b.whole());
  }

  private static Single shift(String operator, Single value, Single by) {
    Scalar type = value.type();
    if (type.isFloat() || by.type().isFloat() || by.whole() < 0 || by.whole() >= 8L * type.size()) {
      throw new ArithmeticException("a shift takes an integer, and fewer bits than that has");
    }
    int bits = (int) by.whole();
    return operator.equals(">>")
        ? whole(type, value.whole() >> bits)
        : exact(type, Math.multiplyExact(value.whole(), 1L << bits));
  }

  private static double floats(String operator, double a, double b) {
    return switch (operator) {
      case "+" -> a + b;
      case "-" -> a - b;
      case "*" -> a * b;
      case "/" -> a / b;
      case "%" -> a % b;
      default -> throw undefined(operator, Scalar.F32);
    };
  }

  private static long integers(String operator, long a, long b) {
    if (b == 0 && (operator.equals("/") || operator.equals("%"))) {
      throw new ArithmeticException("this divides by zero");
    }
    return switch (operator) {
      case "+" -> Math.addExact(a, b);
      case "-" -> Math.subtractExact(a, b);
      // Two u32s may pass a long, and only the low word of that is kept.
      case "*" -> ((a | b) >>> 32) == 0 ? a * b : Math.multiplyExact(a, b);
      case "/" -> a / b;
      case "%" -> a % b;
      case "&", "&&" -> a & b;
      case "|", "||" -> a | b;
      default -> a ^ b;
    };
  }

  private static ArithmeticException undefined(String operator, Scalar type) {
    return new ArithmeticException("there is no constant '" + operator + "' of " + concrete(type));
  }
}
