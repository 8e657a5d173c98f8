package dev.shadegrown.processor.prelude;

/** The numeric methods of {@link Short}. */
public final class JavaShort {
  private JavaShort() {}

  public static int compare(short a, short b) {
    return a - b;
  }

  public static int hashCode(short x) {
    return x;
  }

  public static int compareUnsigned(short a, short b) {
    return toUnsignedInt(a) - toUnsignedInt(b);
  }

  public static int toUnsignedInt(short x) {
    return x & 0xFFFF;
  }

  public static long toUnsignedLong(short x) {
    return toUnsignedInt(x);
  }

  public static short reverseBytes(short x) {
    return (short) (x << 8 | (x >> 8 & 0xFF));
  }
}
