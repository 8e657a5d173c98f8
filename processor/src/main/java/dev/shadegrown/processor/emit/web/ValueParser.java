package dev.shadegrown.processor.emit.web;

import dev.shadegrown.processor.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one value of a known type from the middle of a sentence, as people write it in Java. */
final class ValueParser {
  private static final int MAX_DEPTH = 8;
  private static final Pattern COLOUR = token("(?:#|0x)((?:\\p{XDigit}{2}){3,4})\\b");
  private static final Pattern HEX = token("0x([\\p{XDigit}_]{1,12})l?\\b");
  private static final Pattern DECIMAL =
      token("((?:\\d[\\d_]*+(?:\\.(?!\\.)[\\d_]*+)?|\\.\\d++)(?:e[-+]?\\d++)?)[fdl]?");
  private static final Pattern NAME =
      token("(?:\\p{javaJavaIdentifierPart}++\\.(?=\\S))*+(\\p{javaJavaIdentifierPart}++)");
  private static final Pattern OPEN =
      token("(?:new\\s+)?(?:\\w+\\.)*?(?:[biu]?vec([234])|mat[234](?:x[234])?)\\s*\\(|[(\\[{]");
  private static final Pattern CLOSE = token("[)\\]}]");
  private static final Pattern COMMA = token(",");
  private static final Pattern SIGN = token("[-−+]");
  private static final Pattern OPERATOR = token("[*/×]");

  /** What would make the value only the start of something else, as in 1,000 or 50% or 1 + 2. */
  private static final Pattern CONTINUATION =
      Pattern.compile(
          "\\.?\\w|,\\s*-?\\d++(?:\\.\\d+)?f?\\s*(?:$|[,;.)])|,\\d|\\s*%|\\s*[-+^]\\s*[\\d(]");

  private final Type type;
  private final int parts;
  private final Matcher text;
  private int at;

  /** {@code type} is a scalar, a vector, a matrix or an enum. */
  ValueParser(Type type, String text) {
    this.type = type;
    this.text = COMMA.matcher(text);
    parts = partsOf(type);
  }

  static int partsOf(Type type) {
    if (type instanceof Type.Matrix matrix) {
      return matrix.columns() * matrix.rows();
    }
    return type instanceof Type.Vector vector ? vector.size() : 1;
  }

  /** A matrix with this number on its diagonal, and zeros elsewhere. */
  static List<Double> diagonal(Type.Matrix matrix, double number) {
    List<Double> numbers = new ArrayList<>();
    for (int i = 0; i < partsOf(matrix); i++) {
      numbers.add(i / matrix.rows() == i % matrix.rows() ? number : 0);
    }
    return numbers;
  }

  /** Where the last value that was read ends. */
  int end() {
    return at;
  }

  /**
   * Reads the value that starts at {@code from}; null if there is none that the type can hold.
   *
   * @param elements more than 1 for an array, which takes a value for each element or one for all
   */
  @Nullable List<Double> read(int from, int elements) {
    at = from;
    List<Double> numbers = list(0, parts * elements);
    if (numbers == null || take(CONTINUATION) || !numbers.stream().allMatch(this::fits)) {
      return null;
    }
    if (numbers.size() == 1) {
      return type instanceof Type.Matrix matrix
          ? diagonal(matrix, numbers.get(0))
          : Collections.nCopies(parts, numbers.get(0));
    }
    if (numbers.size() == 3 && type instanceof Type.Vector && parts == 4) {
      // A colour with no alpha.
      numbers.add(1.0);
    }
    return numbers.size() == parts || numbers.size() == parts * elements ? numbers : null;
  }

  /** Items with commas between them. Outside brackets, a comma may also be the sentence's. */
  private @Nullable List<Double> list(int depth, int most) {
    List<Double> numbers = new ArrayList<>();
    int end = at;
    do {
      List<Double> item = item(depth);
      if (item == null) {
        at = end;
        return depth == 0 && !numbers.isEmpty() ? numbers : null;
      }
      numbers.addAll(item);
      end = at;
    } while (numbers.size() < most && take(COMMA));
    return numbers;
  }

  private @Nullable List<Double> item(int depth) {
    if (parts > 2 && !isWhole() && take(COLOUR)) {
      List<Double> channels = new ArrayList<>();
      for (byte channel : HexFormat.of().parseHex(text.group(1))) {
        channels.add((channel & 255) / 255.0);
      }
      return channels;
    }
    if (depth < MAX_DEPTH && take(OPEN)) {
      int size = text.group(1) == null ? 1 : Integer.parseInt(text.group(1));
      List<Double> inner = list(depth + 1, Integer.MAX_VALUE);
      if (inner == null || !take(CLOSE) || take(OPERATOR)) {
        return null;
      }
      return inner.size() == 1 ? Collections.nCopies(size, inner.get(0)) : inner;
    }
    Double product = factor();
    while (product != null && take(OPERATOR)) {
      boolean divides = text.group().endsWith("/");
      Double next = factor();
      product = next == null ? null : (Double) (divides ? product / next : product * next);
    }
    return product == null ? null : List.of(product);
  }

  private @Nullable Double factor() {
    double sign = take(SIGN) && !text.group().endsWith("+") ? -1 : 1;
    boolean numeric = !(type instanceof Type.Enumeration) && type.scalar() != Type.Scalar.BOOL;
    if (numeric && take(HEX)) {
      long bits = Long.parseLong("0" + text.group(1).replace("_", ""), 16);
      return sign * (type.scalar() == Type.Scalar.INT && bits >> 32 == 0 ? (int) bits : bits);
    }
    if (numeric && take(DECIMAL)) {
      return sign * Double.parseDouble(text.group(1).replace("_", ""));
    }
    Double named = take(NAME) ? named(text.group(1)) : null;
    return named == null ? null : (Double) (sign * named);
  }

  private @Nullable Double named(String name) {
    if (type instanceof Type.Enumeration enumeration) {
      List<String> constants = enumeration.constants();
      int ordinal = constants.indexOf(constants.contains(name) ? name : upper(name));
      return ordinal < 0 ? null : (Double) (double) ordinal;
    }
    boolean bool = type.scalar() == Type.Scalar.BOOL;
    return switch (upper(name)) {
      case "TRUE", "ON" -> bool ? (Double) 1.0 : null;
      case "FALSE", "OFF" -> bool ? (Double) 0.0 : null;
      case "ZERO" -> 0.0;
      case "ONE", "IDENTITY" -> 1.0;
      case "PI", "PI_F", "Π" -> Math.PI;
      case "TAU", "TAU_F" -> 2 * Math.PI;
      default -> null;
    };
  }

  private boolean fits(double number) {
    if (type instanceof Type.Enumeration enumeration) {
      return isWholeIn(number, 0, enumeration.constants().size() - 1);
    }
    return switch (type.scalar()) {
      case BOOL -> isWholeIn(number, 0, 1);
      case BYTE -> isWholeIn(number, Byte.MIN_VALUE, Byte.MAX_VALUE);
      case SHORT -> isWholeIn(number, Short.MIN_VALUE, Short.MAX_VALUE);
      case CHAR -> isWholeIn(number, 0, Character.MAX_VALUE);
      case INT -> isWholeIn(number, Integer.MIN_VALUE, Integer.MAX_VALUE);
      case UINT -> isWholeIn(number, 0, 0x1p32 - 1);
      // Past this, a double does not hold every whole number.
      case LONG -> isWholeIn(number, 1 - 0x1p53, 0x1p53 - 1);
      case DOUBLE -> Double.isFinite(number);
      default -> Float.isFinite((float) number);
    };
  }

  /** Whether the type holds no fractions. */
  boolean isWhole() {
    return !fits(0.5);
  }

  private static boolean isWholeIn(double number, double least, double most) {
    return number == Math.rint(number) && least <= number && number <= most;
  }

  private boolean take(Pattern token) {
    text.reset();
    boolean found = text.usePattern(token).region(at, text.regionEnd()).lookingAt();
    at = found ? text.end() : at;
    return found;
  }

  private static String upper(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  private static Pattern token(String regex) {
    return Pattern.compile("\\s*+(?:" + regex + ")", Pattern.CASE_INSENSITIVE);
  }
}
