package dev.shadegrown.tests.builtins;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A pure method, with random arguments from its domain and what the JVM makes of them. */
record Call(
    Method method, List<Class<?>> parameters, Class<?> result, List<Row> rows, boolean literals) {
  /** A power of two. */
  static final int ROWS = Integer.getInteger("shadegrown.rows", 32);

  record Row(List<Object> arguments, Object expected) {}

  private static final Set<String> ANY_FLOAT =
      Set.of(
          "Float.compare",
          "Float.isNaN",
          "Float.isInfinite",
          "Float.isFinite",
          "Float.floatToIntBits",
          "Float.hashCode",
          "Float.floatToFloat16",
          "Math.round",
          "Math.getExponent",
          "Math.nextUp",
          "Math.nextDown",
          "Math.ulp",
          "Math.copySign",
          "Operators.toInt",
          "Operators.toLong",
          "Operators.remainder");
  private static final float[] EDGES = {
    0,
    0.5f,
    0.49999997f,
    2.5f,
    8388609,
    1e9f,
    0x1p31f,
    1e20f,
    65520,
    Float.MAX_VALUE,
    Float.NaN,
    Float.POSITIVE_INFINITY
  };

  static Call of(Method method) {
    // A method on doubles is called as shaders must call it: on floats, with its result cast.
    UnaryOperator<Class<?>> narrow = type -> type == double.class ? float.class : type;
    List<Class<?>> parameters =
        Stream.concat(
                isStatic(method) ? Stream.empty() : Stream.of(method.getDeclaringClass()),
                Stream.of(method.getParameterTypes()))
            .filter(type -> type != Void[].class)
            .map(narrow)
            .toList();
    Call call =
        new Call(
            method, parameters, narrow.apply(method.getReturnType()), new ArrayList<>(), false);
    SplittableRandom random = new SplittableRandom(method.toString().hashCode());
    for (int tries = 0; call.rows.size() < ROWS; tries++) {
      assertWithMessage("tries at arguments for %s", method).that(tries).isLessThan(10_000 * ROWS);
      call.attempt(
          parameters.stream()
              .map(type -> Values.build(type, scalar -> call.next(scalar, random)))
              .toList());
    }
    return call;
  }

  /** The call on one of its rows, with all arguments but the first written as literals. */
  Call withLiterals(int row) {
    return new Call(method, parameters, result, Collections.nCopies(ROWS, rows.get(row)), true);
  }

  /** Whether floats must agree to the bit. */
  boolean exact() {
    return ANY_FLOAT.contains(name()) || name().equals("Operators.toFloat");
  }

  String name() {
    return method.getDeclaringClass().getSimpleName() + "." + method.getName();
  }

  String source(List<String> arguments) {
    String cast = "(" + result.getSimpleName() + ") ";
    if (isStatic(method)) {
      return cast
          + method.getDeclaringClass().getName()
          + "."
          + method.getName()
          + "("
          + String.join(", ", arguments)
          + ")";
    }
    return cast
        + arguments.getFirst()
        + "."
        + method.getName()
        + "("
        + String.join(", ", arguments.subList(1, arguments.size()))
        + ")";
  }

  private static boolean isStatic(Method method) {
    return Modifier.isStatic(method.getModifiers());
  }

  private void attempt(List<Object> arguments) {
    if (!inDomain(arguments)) {
      return;
    }
    List<Object> passed = new ArrayList<>(arguments);
    Object receiver = isStatic(method) ? null : passed.removeFirst();
    if (method.isVarArgs()) {
      passed.add(new Void[0]);
    }
    try {
      Object value = method.invoke(receiver, passed.toArray());
      Object expected = value instanceof Double wide ? (Object) wide.floatValue() : value;
      if (Values.scalars(expected).allMatch(this::comparable)) {
        rows.add(new Row(arguments, expected));
      }
    } catch (InvocationTargetException e) {
      assertThat(e.getCause()).isInstanceOf(RuntimeException.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError(name(), e);
    }
  }

  private boolean comparable(Object scalar) {
    return !(scalar instanceof Float x)
        || x == 0
        || (Math.abs(x) >= Float.MIN_NORMAL
            && (exact() || Math.abs(x) < 1e4f || method.getName().matches("(to|int|uint|vec).*")))
        || (exact() && x.isNaN());
  }

  private boolean inDomain(List<Object> arguments) {
    if (method.getDeclaringClass() == Math.class) {
      return true;
    }
    return switch (method.getName()) {
      case "pow" -> Values.scalars(arguments.getFirst()).allMatch(base -> (Float) base > 0);
      case "clamp" -> ordered(arguments.get(1), arguments.get(2));
      case "smoothstep" -> ordered(arguments.get(0), arguments.get(1));
      case "ldexp" ->
          Values.scalars(arguments.get(1))
              .allMatch(exponent -> Math.abs((long) (Integer) exponent) < 100);

      case "fbm" -> List.of(0, 1, 2, 3).contains(arguments.get(1));
      default -> true;
    };
  }

  private boolean ordered(Object low, Object high) {
    List<Object> lows = Values.scalars(low).toList();
    List<Object> highs = Values.scalars(high).toList();
    boolean unsigned = result.getSimpleName().startsWith("UVec");
    return IntStream.range(0, lows.size())
        .allMatch(
            i ->
                unsigned
                    ? Integer.compareUnsigned((Integer) lows.get(i), (Integer) highs.get(i)) < 0
                    : ((Number) lows.get(i)).doubleValue() < ((Number) highs.get(i)).doubleValue());
  }

  private Object next(Class<?> type, SplittableRandom random) {
    long bits =
        switch (random.nextInt(3)) {
          case 0 -> random.nextInt(-3, 34);
          case 1 -> (1L << random.nextInt(type == long.class ? 64 : 32)) - random.nextInt(2);
          default -> random.nextLong() >> random.nextInt(48);
        };
    return switch (type.getName()) {
      case "long" -> bits;
      case "int" -> (int) bits;
      case "short" -> (short) bits;
      case "byte" -> (byte) bits;
      case "char" -> (char) bits;
      case "boolean" -> random.nextBoolean();
      default -> (random.nextBoolean() ? 1 : -1) * magnitude(random);
    };
  }

  private float magnitude(SplittableRandom random) {
    if (exact() && random.nextBoolean()) {
      return random.nextBoolean()
          ? EDGES[random.nextInt(EDGES.length)]
          : Math.scalb(1 + random.nextFloat(), random.nextInt(-70, 70));
    }
    // Halves meet ties and equality, but would sit on the seams of noise and make matrices
    // singular.
    boolean half =
        method
                .getName()
                .matches("round|rint|pow|atan2|step|sign.*|.*[eE]qual|.*Than|bvec.|toBVec.|frexp.*")
            && method.getParameterCount() < 3
            && random.nextInt(3) == 0;
    return half
        ? (float)
                random.nextInt(
                    method.getName().equals("atan2") && method.getDeclaringClass() != Math.class
                        ? 1
                        : 0,
                    7)
            / 2
        : random.nextFloat() * 3;
  }
}
