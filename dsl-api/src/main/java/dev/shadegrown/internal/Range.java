package dev.shadegrown.internal;

/** A run of ints, packed in a long so that the runtime computes with it and allocates nothing. */
public final class Range {
  public static final long ANY = pack(Integer.MIN_VALUE, Integer.MAX_VALUE);
  public static final long NATURAL = pack(0, Integer.MAX_VALUE);

  /** The values of an expression that is never reached. */
  public static final long EMPTY = pack(Integer.MAX_VALUE, Integer.MIN_VALUE);

  private Range() {}

  public static long of(int value) {
    return pack(value, value);
  }

  /** These bounds; {@link #ANY} if one of them would wrap. */
  public static long of(long first, long last) {
    if (first > last) {
      return EMPTY;
    }
    return first < Integer.MIN_VALUE || last > Integer.MAX_VALUE ? ANY : pack(first, last);
  }

  public static long min(long range) {
    return range >> 32;
  }

  public static long max(long range) {
    return (int) range;
  }

  private static long pack(long min, long max) {
    return (min << 32) | (max & 0xffffffffL);
  }
}
