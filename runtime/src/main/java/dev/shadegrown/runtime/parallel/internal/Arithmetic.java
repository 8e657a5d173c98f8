package dev.shadegrown.runtime.parallel.internal;

import static dev.shadegrown.Builtins.floatBitsToInt;
import static dev.shadegrown.Builtins.intBitsToFloat;

import dev.shadegrown.internal.Words;

/**
 * The built-in operators, on the bits of elements. Comparing bits makes NaN and the two zeros
 * behave as in {@link Math#min} and {@link Math#max} on every device.
 *
 * @param <T> the integer type that is as wide as an element
 */
interface Arithmetic<T> {
  Words<T> words();

  /** The value that changes nothing when it is combined with another. */
  T identity(Operation operation);

  T add(T a, T b);

  boolean isNaN(T bits);

  /** Whether {@code Arrays.sort} puts {@code a} before {@code b}. */
  boolean less(T a, T b);

  default T apply(Operation operation, T a, T b) {
    return switch (operation) {
      case SUM, SUM_FROM_FIRST -> add(a, b);
      case MIN -> isNaN(a) || (!isNaN(b) && less(a, b)) ? a : b;
      case MAX -> less(b, a) ? a : b;
    };
  }

  /** Of ints, or of floats. */
  record Narrow(boolean floating) implements Arithmetic<Integer> {
    @Override
    public Words<Integer> words() {
      return new Words.OfInt();
    }

    @Override
    public Integer identity(Operation operation) {
      return switch (operation) {
        case SUM -> 0;
        case SUM_FROM_FIRST -> floating ? Integer.MIN_VALUE : 0;
        case MIN -> floating ? 0x7F800000 : Integer.MAX_VALUE;
        case MAX -> floating ? 0xFF800000 : Integer.MIN_VALUE;
      };
    }

    @Override
    public Integer add(Integer a, Integer b) {
      return floating ? floatBitsToInt(intBitsToFloat(a) + intBitsToFloat(b)) : a + b;
    }

    @Override
    public boolean isNaN(Integer bits) {
      return floating && (bits & Integer.MAX_VALUE) > 0x7F800000;
    }

    @Override
    public boolean less(Integer a, Integer b) {
      return rank(a) < rank(b);
    }

    int rank(int bits) {
      return isNaN(bits) ? Integer.MAX_VALUE : floating ? bits ^ (bits >> 31 >>> 1) : bits;
    }
  }

  /** Of longs, or of doubles. */
  record Wide(boolean floating) implements Arithmetic<Long> {
    @Override
    public Words<Long> words() {
      return new Words.OfLong();
    }

    @Override
    public Long identity(Operation operation) {
      return switch (operation) {
        case SUM -> 0L;
        case SUM_FROM_FIRST -> floating ? Long.MIN_VALUE : 0L;
        case MIN -> floating ? 0x7FF0000000000000L : Long.MAX_VALUE;
        case MAX -> floating ? 0xFFF0000000000000L : Long.MIN_VALUE;
      };
    }

    @Override
    public Long add(Long a, Long b) {
      return floating
          ? Double.doubleToRawLongBits(Double.longBitsToDouble(a) + Double.longBitsToDouble(b))
          : a + b;
    }

    @Override
    public boolean isNaN(Long bits) {
      return floating && (bits & Long.MAX_VALUE) > 0x7FF0000000000000L;
    }

    @Override
    public boolean less(Long a, Long b) {
      return rank(a) < rank(b);
    }

    long rank(long bits) {
      return isNaN(bits) ? Long.MAX_VALUE : floating ? bits ^ (bits >> 63 >>> 1) : bits;
    }
  }
}
