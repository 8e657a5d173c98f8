package dev.shadegrown.tests.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A type of data that {@link Shapes} makes up, with the source code that handles it. */
sealed interface Shape {
  /** Its Java type. */
  String type();

  /** The annotations that a declaration of it needs. */
  String annotations();

  /** An expression that makes a random value of it. */
  String value(Random random);

  /** Adds an int expression for each word of the value at {@code path}; {@code z} is a zero. */
  void words(String path, List<String> words);

  /** Adds the statements that copy as much as Java allows from one value to another. */
  void copy(String from, String to, boolean assignable, List<String> statements);

  boolean mutable();

  boolean atomic();

  /** A number, an enum, a vector, a matrix or an atomic. */
  record Leaf(
      String type,
      String annotations,
      java.util.function.Function<Random, String> maker,
      List<String> templates)
      implements Shape {
    @Override
    public String value(Random random) {
      return maker.apply(random);
    }

    @Override
    public void words(String path, List<String> words) {
      templates.forEach(template -> words.add(template.replace("#", path)));
    }

    @Override
    public void copy(String from, String to, boolean assignable, List<String> statements) {
      if (atomic()) {
        statements.add(to + ".set(" + from + ".get());");
      } else if (assignable) {
        statements.add(to + " = " + from + ";");
      }
    }

    @Override
    public boolean mutable() {
      return atomic();
    }

    @Override
    public boolean atomic() {
      return type.equals("AtomicInteger");
    }
  }

  /** An array, which has a {@code @Length} if it is {@code fixed}. */
  record Array(Shape element, int length, boolean fixed) implements Shape {
    @Override
    public String type() {
      return element instanceof Leaf && element.atomic()
          ? "AtomicIntegerArray"
          : element.type() + "[]";
    }

    @Override
    public String annotations() {
      Shape inner = this;
      List<String> lengths = new ArrayList<>();
      for (; inner instanceof Array array; inner = array.element()) {
        lengths.add(String.valueOf(array.length()));
      }
      return inner.annotations() + (fixed ? "@Length({" + String.join(", ", lengths) + "}) " : "");
    }

    @Override
    public String value(Random random) {
      if (type().equals("AtomicIntegerArray")) {
        return "new AtomicIntegerArray(new int[] {"
            + random.ints(length).mapToObj(String::valueOf).collect(Collectors.joining(", "))
            + "})";
      }
      return "new "
          + type()
          + " {"
          + Stream.generate(() -> element.value(random))
              .limit(length)
              .collect(Collectors.joining(", "))
          + "}";
    }

    @Override
    public void words(String path, List<String> words) {
      boolean atomics = type().equals("AtomicIntegerArray");
      if (!fixed) {
        words.add(path + (atomics ? ".length()" : ".length"));
      }
      for (int i = 0; i < length; i++) {
        String index = i % 2 == 0 ? "z + " + i : String.valueOf(i);
        if (atomics) {
          words.add(path + ".get(" + index + ")");
        } else {
          element.words(path + "[" + index + "]", words);
        }
      }
    }

    @Override
    public void copy(String from, String to, boolean assignable, List<String> statements) {
      // Every other element, so that a write which spills into a neighbour shows.
      for (int i = 0; i < length; i += 2) {
        if (type().equals("AtomicIntegerArray")) {
          statements.add(to + ".set(" + i + ", " + from + ".get(" + i + "));");
        } else {
          element.copy(from + "[" + i + "]", to + "[z + " + i + "]", true, statements);
        }
      }
    }

    @Override
    public boolean mutable() {
      return true;
    }

    @Override
    public boolean atomic() {
      return element.atomic();
    }
  }

  /** A record, or a class with assignable fields. Its members are {@code m0}, {@code m1}, …. */
  record Struct(String type, List<Shape> members, boolean isClass) implements Shape {
    @Override
    public String annotations() {
      return "";
    }

    @Override
    public String value(Random random) {
      return "new "
          + type
          + "("
          + members.stream().map(member -> member.value(random)).collect(Collectors.joining(", "))
          + ")";
    }

    @Override
    public void words(String path, List<String> words) {
      for (int i = 0; i < members.size(); i++) {
        members.get(i).words(member(path, i), words);
      }
    }

    @Override
    public void copy(String from, String to, boolean assignable, List<String> statements) {
      if (assignable && !mutable()) {
        statements.add(to + " = " + from + ";");
        return;
      }
      for (int i = 0; i < members.size(); i++) {
        members.get(i).copy(member(from, i), member(to, i), isClass, statements);
      }
    }

    private String member(String path, int index) {
      return path + ".m" + index + (isClass ? "" : "()");
    }

    @Override
    public boolean mutable() {
      return isClass || members.stream().anyMatch(Shape::mutable);
    }

    @Override
    public boolean atomic() {
      return members.stream().anyMatch(Shape::atomic);
    }
  }
}
