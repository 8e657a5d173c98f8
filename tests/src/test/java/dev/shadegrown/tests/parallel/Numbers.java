package dev.shadegrown.tests.parallel;

import java.lang.reflect.Array;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/** Arrays of one element type, with the JVM's arithmetic on their boxed elements. */
enum Numbers {
  INT(int.class, (a, b) -> a.intValue() + b.intValue()),
  LONG(long.class, (a, b) -> a.longValue() + b.longValue()),
  FLOAT(float.class, (a, b) -> a.floatValue() + b.floatValue()),
  DOUBLE(double.class, (a, b) -> a.doubleValue() + b.doubleValue());

  private static final double[] SPECIAL = {
    0.0, -0.0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, Double.MIN_VALUE, Float.MIN_VALUE
  };

  private final Class<?> primitive;

  @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold nothing.
  final BinaryOperator<Number> sum;

  Numbers(Class<?> primitive, BinaryOperator<Number> sum) {
    this.primitive = primitive;
    this.sum = sum;
  }

  /** The order of {@code Arrays.sort}. */
  static int compare(Number a, Number b) {
    return a instanceof Long
        ? Long.compare(a.longValue(), b.longValue())
        : Double.compare(a.doubleValue(), b.doubleValue());
  }

  /** As {@link Math#min}. */
  static Number min(Number a, Number b) {
    return isNaN(a) || (!isNaN(b) && compare(a, b) < 0) ? a : b;
  }

  /** As {@link Math#max}. */
  static Number max(Number a, Number b) {
    return compare(a, b) > 0 ? a : b;
  }

  static List<Number> list(Object array) {
    return IntStream.range(0, Array.getLength(array))
        .mapToObj(i -> (Number) Array.get(array, i))
        .toList();
  }

  Object array(List<Number> elements) {
    Object array = Array.newInstance(primitive, elements.size());
    for (int i = 0; i < elements.size(); i++) {
      Array.set(array, i, elements.get(i));
    }
    return array;
  }

  Number of(long value) {
    return switch (this) {
      case INT -> (Number) (int) value;
      case LONG -> (Number) value;
      case FLOAT -> (Number) (float) value;
      case DOUBLE -> (Number) (double) value;
    };
  }

  /** A value whose sums are the same in any order, and use all of the type's words. */
  Number summand(SplittableRandom random) {
    return of(
        switch (this) {
          case INT, LONG -> random.nextLong();
          case FLOAT -> random.nextInt(-9, 10);
          case DOUBLE -> random.nextLong(-1L << 36, 1L << 36);
        });
  }

  /** Any value, with many that are equal, or equal in one word, or at the ends of the order. */
  Number any(SplittableRandom random, boolean nans) {
    long bits =
        switch (random.nextInt(6)) {
          case 0 -> random.nextLong() & 0x8000000180000001L;
          case 1 -> random.nextLong() | 0x7FFFFFFE7FFFFFFEL;
          case 2 -> random.nextInt();
          default -> random.nextLong();
        };
    double special = SPECIAL[random.nextInt(SPECIAL.length)];
    boolean plain = random.nextInt(9) > 0;
    Number value =
        switch (this) {
          case INT, LONG -> of(bits);
          case FLOAT -> (Number) (plain ? Float.intBitsToFloat((int) bits) : (float) special);
          case DOUBLE -> (Number) (plain ? Double.longBitsToDouble(bits) : special);
        };
    return isNaN(value) && !nans ? of(1) : value;
  }

  private static boolean isNaN(Number value) {
    return Double.isNaN(value.doubleValue());
  }
}
