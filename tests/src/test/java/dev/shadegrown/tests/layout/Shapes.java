package dev.shadegrown.tests.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes up types of data, and collects their declarations. */
final class Shapes {
  private static final String BITS = "Float.floatToRawIntBits(%s)";

  private final Random random;
  private final boolean halves;
  private final List<Shape.Struct> reusable = new ArrayList<>();
  private final StringBuilder declarations = new StringBuilder("  enum Kind { A, B, C }\n");
  private int count;

  Shapes(Random random, boolean halves) {
    this.random = random;
    this.halves = halves;
  }

  String declarations() {
    return declarations.toString();
  }

  /** Any shape of fixed size, nested at most this deep. */
  Shape any(int depth, boolean atomics) {
    int roll = depth == 0 ? 9 : random.nextInt(10);
    if (roll < 2) {
      return struct(depth, atomics, false);
    }
    return roll < 5 ? array(depth, atomics, true) : leaf(atomics);
  }

  Shape.Array array(int depth, boolean atomics, boolean fixed) {
    Shape element = any(depth - 1, atomics);
    // A length is stated for every dimension or for none.
    while (!fixed && element instanceof Shape.Array) {
      element = any(depth - 1, atomics);
    }
    boolean narrow = Set.of("byte", "short", "char").contains(element.type());
    return new Shape.Array(element, 1 + random.nextInt(narrow ? 7 : 3), fixed);
  }

  /** A struct, which ends in an array of any length if it is {@code open}. */
  Shape.Struct struct(int depth, boolean atomics, boolean open) {
    if (!open && !reusable.isEmpty() && random.nextInt(4) == 0) {
      return reusable.get(random.nextInt(reusable.size()));
    }
    List<Shape> members = new ArrayList<>();
    for (int n = 1 + random.nextInt(4); n > 0; n--) {
      members.add(any(depth - 1, atomics));
    }
    if (open) {
      members.add(array(depth, atomics, false));
    }
    Shape.Struct struct = new Shape.Struct("S" + count++, members, random.nextInt(4) == 0);
    declare(
        struct,
        !open && members.stream().allMatch(Shape.Leaf.class::isInstance) && random.nextInt(3) == 0);
    if (!open && !struct.atomic() && depth == 1) {
      reusable.add(struct);
    }
    return struct;
  }

  private void declare(Shape.Struct struct, boolean pinned) {
    List<String> fields = new ArrayList<>();
    List<String> parameters = new ArrayList<>();
    StringBuilder assignments = new StringBuilder();
    for (Shape member : struct.members()) {
      int i = fields.size();
      // No leaf takes more than 64 bytes, or is aligned to more than 16.
      String pin =
          !pinned
              ? ""
              : switch (random.nextInt(3)) {
                case 0 -> "@Offset(" + (112 * i + 16 * random.nextInt(2)) + ") ";
                case 1 -> "@Size(" + (64 + 4 * random.nextInt(5)) + ") ";
                default -> "";
              };
      fields.add(pin + member.annotations() + member.type() + " m" + i);
      parameters.add(member.type() + " m" + i);
      assignments.append(" this.m").append(i).append(" = m").append(i).append(';');
    }
    String modifiers =
        (pinned && random.nextBoolean() ? "@Size(" + (112 * fields.size() + 16) + ") " : "")
            + (random.nextInt(5) == 0 ? "private " : "");
    declarations
        .append("  ")
        .append(modifiers)
        .append(
            struct.isClass()
                ? "static final class %s { %s; %s(%s) {%s } }\n"
                    .formatted(
                        struct.type(),
                        String.join("; ", fields),
                        struct.type(),
                        String.join(", ", parameters),
                        assignments)
                : "record %s(%s) {}\n".formatted(struct.type(), String.join(", ", fields)));
  }

  Shape.Leaf leaf(boolean atomics) {
    int size = 2 + random.nextInt(3);
    return switch (random.nextInt(atomics ? 9 : 8)) {
      case 0, 1, 2 -> scalar();
      case 3 ->
          random.nextBoolean()
              ? new Shape.Leaf(
                  "long", "", r -> r.nextLong() + "L", List.of("(int) #", "(int) (# >>> 32)"))
              : new Shape.Leaf(
                  "double",
                  "",
                  r -> String.valueOf(r.nextGaussian()),
                  List.of(
                      "(int) Double.doubleToRawLongBits(#)",
                      "(int) (Double.doubleToRawLongBits(#) >>> 32)"));
      case 4, 5 -> vector("Vec", size, half(), Shapes::real, BITS);
      case 6 ->
          switch (random.nextInt(3)) {
            case 0 -> vector("IVec", size, "", r -> String.valueOf(r.nextInt()), "%s");
            case 1 -> vector("UVec", size, "", r -> String.valueOf(r.nextInt()), "%s");
            default ->
                vector("BVec", size, "", r -> String.valueOf(r.nextBoolean()), "(%s ? 1 : 0)");
          };
      case 7 -> matrix(2 + random.nextInt(3), size);
      default ->
          new Shape.Leaf(
              "AtomicInteger",
              "",
              r -> "new AtomicInteger(" + r.nextInt() + ")",
              List.of("#.get()"));
    };
  }

  /** What may also be a {@code @Constant}, if it has no annotation. */
  Shape.Leaf scalar() {
    return switch (random.nextInt(9)) {
      case 0, 1 -> new Shape.Leaf("float", half(), Shapes::real, List.of(BITS.formatted("#")));
      case 2 -> new Shape.Leaf("int", "", r -> String.valueOf(r.nextInt()), List.of("#"));
      case 3 -> new Shape.Leaf("int", "@Unsigned ", r -> String.valueOf(r.nextInt()), List.of("#"));
      case 4 ->
          new Shape.Leaf(
              "boolean", "", r -> String.valueOf(r.nextBoolean()), List.of("(# ? 1 : 0)"));
      case 5 ->
          new Shape.Leaf(
              "Kind", "", r -> "Kind." + "ABC".charAt(r.nextInt(3)), List.of("#.ordinal()"));
      default -> {
        String type = List.of("byte", "short", "char").get(random.nextInt(3));
        yield new Shape.Leaf(type, "", r -> "(" + type + ") " + r.nextInt(), List.of("#"));
      }
    };
  }

  private String half() {
    return halves && random.nextBoolean() ? "@Half " : "";
  }

  /** A float that is also a half. */
  private static String real(Random random) {
    return (random.nextInt(4001) - 2000) / 8f + "f";
  }

  private static Shape.Leaf vector(
      String family,
      int size,
      String annotations,
      java.util.function.Function<Random, String> component,
      String word) {
    return new Shape.Leaf(
        family + size,
        annotations,
        r -> make(family + size, size, () -> component.apply(r)),
        IntStream.range(0, size)
            .mapToObj(i -> word.formatted("#." + "xyzw".charAt(i) + "()"))
            .toList());
  }

  private static Shape.Leaf matrix(int columns, int rows) {
    String type = "Mat" + columns + (columns == rows ? "" : "x" + rows);
    Shape.Leaf column = vector("Vec", rows, "", Shapes::real, BITS);
    List<String> words = new ArrayList<>();
    for (int i = 0; i < columns; i++) {
      column.words(i % 2 == 0 ? "#.c" + i + "()" : "#.column(z + " + i + ")", words);
    }
    return new Shape.Leaf(type, "", r -> make(type, columns, () -> column.value(r)), words);
  }

  private static String make(String type, int parts, Supplier<String> part) {
    return "new "
        + type
        + "("
        + Stream.generate(part).limit(parts).collect(Collectors.joining(", "))
        + ")";
  }
}
