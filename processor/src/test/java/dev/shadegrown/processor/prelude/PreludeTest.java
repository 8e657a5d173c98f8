package dev.shadegrown.processor.prelude;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Compares each prelude method, run on the JVM, with the JDK method that it stands for. */
class PreludeTest {
  private static final int ROUNDS = Integer.getInteger("shadegrown.rounds", 3000);
  private static final List<Class<?>> OWNERS =
      List.of(
          Math.class,
          Integer.class,
          Long.class,
          Float.class,
          Short.class,
          Byte.class,
          Character.class,
          Boolean.class,
          AtomicInteger.class);
  private static final List<Class<?>> WIDE =
      List.of(
          PortableLong.class,
          PortableDouble.class,
          PortableRounding.class,
          JavaDouble.class,
          DoubleMath.class,
          DoubleExponentials.class,
          DoubleLogarithms.class,
          DoubleTrigonometry.class,
          DoubleAngles.class);
  private static final Set<String> APPROXIMATE =
      Set.of(
          "pow", "hypot", "cbrt", "log", "log10", "log1p", "exp", "expm1", "sin", "cos", "tan",
          "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh");

  /** These do arithmetic, which is unspecified on NaN, infinity and denormals. */
  private static final Set<String> NORMAL_ONLY =
      Set.of("pow", "hypot", "atan2", "scalb", "clamp", "IEEEremainder");

  private static final float[] EDGES = {
    0,
    1,
    0.5f,
    1.5f,
    2,
    2.5f,
    3,
    0.49999997f,
    8388609,
    0x1p31f,
    0x1p63f,
    1e9f,
    1e20f,
    65504,
    65520,
    6e-8f,
    Float.MIN_VALUE,
    Float.MAX_VALUE,
    Float.NaN,
    Float.POSITIVE_INFINITY
  };

  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void methodsMatchTheJdk() throws Exception {
    int compared = 0;
    for (Class<?> owner : OWNERS) {
      for (Method ours : twinOf(owner).getMethods()) {
        Method theirs = Modifier.isStatic(ours.getModifiers()) ? original(owner, ours) : null;
        if (theirs != null) {
          compare(ours, theirs);
          compared++;
        }
      }
    }
    assertThat(compared).isAtLeast(180);
  }

  @Test
  void everyNumericMethodOfTheJdkHasATwin() throws Exception {
    Set<Class<?>> numbers =
        Set.of(
            int.class,
            long.class,
            float.class,
            double.class,
            short.class,
            byte.class,
            boolean.class);
    List<String> missing = new ArrayList<>();
    for (Class<?> owner : Stream.concat(OWNERS.stream(), Stream.of(Double.class)).toList()) {
      for (Method method : owner == Character.class ? new Method[0] : owner.getDeclaredMethods()) {
        boolean numeric =
            numbers.contains(method.getReturnType())
                && method.getParameterCount() > 0
                && numbers.containsAll(List.of(method.getParameterTypes()));
        if (numeric && Modifier.isPublic(method.getModifiers())) {
          Stream<Class<?>> receiver =
              Modifier.isStatic(method.getModifiers()) ? Stream.empty() : Stream.of(owner);
          List<Class<?>> types =
              Stream.concat(receiver, Stream.of(method.getParameterTypes())).toList();
          boolean found =
              Stream.concat(Stream.of(twinOf(owner)), WIDE.stream())
                  .flatMap(twin -> Stream.of(twin.getMethods()))
                  .anyMatch(
                      ours ->
                          ours.getName().equals(method.getName())
                              && List.of(ours.getParameterTypes()).equals(types));
          if (!found) {
            missing.add(method.toString());
          }
        }
      }
    }
    assertThat(missing).isEmpty();
  }

  @Test
  void operatorsMatchJava() {
    for (int i = 0; i < 30 * ROUNDS; i++) {
      long a = nextLong();
      long b = nextLong();
      int count = (int) b;
      float x = nextFloat();
      float y = nextFloat();
      long divisor = b == 0 ? 1 : b;
      assertWithMessage("%s, %s, %s, %s", a, b, x, y)
          .that(
              List.<Object>of(
                  PortableLong.add(a, b),
                  PortableLong.subtract(a, b),
                  PortableLong.multiply(a, b),
                  PortableLong.divide(a, divisor),
                  PortableLong.remainder(a, divisor),
                  PortableLong.negate(a),
                  PortableLong.shiftLeft(a, count),
                  PortableLong.shiftRight(a, count),
                  PortableLong.shiftRightUnsigned(a, count),
                  PortableLong.less(a, b),
                  PortableLong.toLong(count),
                  PortableLong.toLong(x),
                  Operators.toInt(x),
                  PortableLong.toFloat(a),
                  PortableLong.unsignedQuotient(a, divisor),
                  Operators.remainder(x, y)))
          .isEqualTo(
              List.<Object>of(
                  a + b,
                  a - b,
                  a * b,
                  a / divisor,
                  a % divisor,
                  -a,
                  a << count,
                  a >> count,
                  a >>> count,
                  a < b,
                  (long) count,
                  (long) x,
                  (int) x,
                  (float) a,
                  Long.divideUnsigned(a, divisor),
                  x % y));
    }
  }

  private static Class<?> twinOf(Class<?> owner) throws ClassNotFoundException {
    return Class.forName(Operators.class.getPackageName() + ".Java" + owner.getSimpleName());
  }

  /** Null for a method that only a later JDK has. */
  private static @Nullable Method original(Class<?> owner, Method ours) {
    List<Class<?>> types =
        List.of(ours.getParameterTypes())
            .subList(owner == AtomicInteger.class ? 1 : 0, ours.getParameterCount());
    return Stream.of(owner.getMethods())
        .filter(method -> method.getName().equals(ours.getName()))
        .filter(
            method ->
                Stream.of(method.getParameterTypes())
                    .<Class<?>>map(type -> type == double.class ? float.class : type)
                    .toList()
                    .equals(types))
        .min(
            Comparator.comparing(
                method ->
                    method.getParameterCount() > 0
                        && method.getParameterTypes()[0] == double.class))
        .orElse(null);
  }

  private void compare(Method ours, Method theirs) throws IllegalAccessException {
    for (int i = 0; i < ROUNDS; i++) {
      Object[] arguments = Stream.of(ours.getParameterTypes()).map(this::next).toArray();
      String call = ours.getName() + Arrays.toString(arguments);
      Object expected;
      Object actual;
      if (arguments[0] instanceof AtomicInteger cell) {
        AtomicInteger copy = new AtomicInteger(cell.get());
        expected =
            Arrays.asList(
                outcome(theirs, copy, Arrays.copyOfRange(arguments, 1, arguments.length)),
                copy.get());
        actual = Arrays.asList(outcome(ours, null, arguments), cell.get());
      } else {
        expected = outcome(theirs, null, arguments);
        actual = outcome(ours, null, arguments);
      }
      if (NORMAL_ONLY.contains(ours.getName())
          && !(Stream.of(arguments).allMatch(PreludeTest::normal)
              && (normal(expected) || expected.equals(Float.NaN)))) {
        continue;
      }
      if (APPROXIMATE.contains(ours.getName())
          && expected instanceof Float value
          && Float.isFinite(value)) {
        assertWithMessage(call)
            .that((Float) actual)
            .isWithin(
                Math.max(
                    Math.abs(value) * (ours.getName().equals("pow") ? 4e-5f : 1e-6f),
                    Float.MIN_NORMAL))
            .of(value);
      } else if (!Objects.equals(actual, expected)
          && !(ours.getName().equals("clamp") && arguments[1] instanceof Float low && low == 0)) {
        assertWithMessage(call).that(actual).isEqualTo(expected);
      }
    }
  }

  private static boolean normal(Object value) {
    return !(value instanceof Float x)
        || x == 0
        || (Float.isFinite(x) && Math.abs(x) > Float.MIN_NORMAL);
  }

  private static Object outcome(Method method, @Nullable Object receiver, Object[] arguments)
      throws IllegalAccessException {
    try {
      Object result = method.invoke(receiver, arguments);
      return result instanceof Double wide ? (Object) wide.floatValue() : result;
    } catch (InvocationTargetException e) {
      return e.getCause().getClass();
    }
  }

  private Object next(Class<?> type) {
    return switch (type.getSimpleName()) {
      case "int" -> (int) nextLong();
      case "long" -> nextLong();
      case "float" -> nextFloat();
      case "short" -> (short) nextLong();
      case "byte" -> (byte) nextLong();
      case "char" -> (char) nextLong();
      case "boolean" -> random.nextBoolean();
      case "AtomicInteger" -> new AtomicInteger(random.nextInt(3));
      case "IntUnaryOperator" -> (IntUnaryOperator) x -> x * x;
      case "IntBinaryOperator" -> (IntBinaryOperator) (x, y) -> x - y;
      default -> throw new AssertionError(type);
    };
  }

  private long nextLong() {
    long value =
        switch (random.nextInt(3)) {
          case 0 -> random.nextInt(4);
          case 1 -> (1L << random.nextInt(64)) + random.nextInt(-1, 2);
          default -> random.nextLong() >> random.nextInt(64);
        };
    return random.nextBoolean() ? value : -value;
  }

  private float nextFloat() {
    float value =
        switch (random.nextInt(4)) {
          case 0 -> EDGES[random.nextInt(EDGES.length)];
          case 1 -> (float) random.nextInt(80) / 2;
          case 2 -> random.nextFloat() * 3;
          default -> Float.intBitsToFloat(random.nextInt(0x7F800000));
        };
    return random.nextBoolean() || Float.isNaN(value) ? value : -value;
  }
}
