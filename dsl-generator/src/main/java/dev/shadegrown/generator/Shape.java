package dev.shadegrown.generator;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A scalar (size 1) or a vector, and the expansion of descriptions for it. */
record Shape(Kind kind, int size) {
  static final String COMPONENTS = "xyzw";
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{([wg]?)([TSFIUB])}");

  /** The scalars and vectors of these kinds. Java has no unsigned scalar. */
  static List<Shape> all(Kind... kinds) {
    return Arrays.stream(kinds)
        .flatMap(
            kind ->
                IntStream.rangeClosed(kind == Kind.UINT ? 2 : 1, 4)
                    .mapToObj(size -> new Shape(kind, size)))
        .toList();
  }

  static List<Shape> vectors(Kind... kinds) {
    return all(kinds).stream().filter(Shape::isVector).toList();
  }

  static String join(int count, String separator, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
  }

  static String component(int index) {
    return COMPONENTS.substring(index, index + 1);
  }

  boolean isVector() {
    return size > 1;
  }

  Shape with(Kind other) {
    return new Shape(other, size);
  }

  Shape with(int otherSize) {
    return new Shape(kind, otherSize);
  }

  String java() {
    return isVector() ? kind.prefix + "Vec" + size : kind.java;
  }

  String wgsl() {
    return isVector() ? "vec" + size + kind.wgslSuffix : kind.wgsl;
  }

  /** Also the name of a vector's maker in {@code Builtins}. */
  String glsl() {
    return isVector() ? java().toLowerCase(Locale.ROOT) : kind.glsl;
  }

  /**
   * Replaces {@code {T}} by this type, {@code {S}} by its scalar, and {@code {F}}, {@code {I}},
   * {@code {U}} and {@code {B}} by its size in each kind. {@code {wT}} and {@code {gT}} give the
   * WGSL and GLSL names.
   */
  String fill(String text) {
    return PLACEHOLDER
        .matcher(text)
        .replaceAll(
            match -> {
              Shape shape =
                  switch (match.group(2)) {
                    case "S" -> with(1);
                    case "F" -> with(Kind.FLOAT);
                    case "I" -> with(Kind.INT);
                    case "U" -> with(Kind.UINT);
                    case "B" -> with(Kind.BOOL);
                    default -> this;
                  };
              return switch (match.group(1)) {
                case "w" -> shape.wgsl();
                case "g" -> shape.glsl();
                default -> shape.java();
              };
            });
  }

  /** Repeats an expression for each component, with {@code #} standing for its accessor. */
  String join(String separator, String expression) {
    return join(
        size, separator, i -> expression.replace("#", isVector() ? "." + component(i) + "()" : ""));
  }

  /** Starts the description of a method over this shape. */
  Member member(String signature, String doc) {
    return new Member(this, signature, doc);
  }
}
