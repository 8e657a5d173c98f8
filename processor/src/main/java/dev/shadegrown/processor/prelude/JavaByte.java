package dev.shadegrown.processor.prelude;

/** The numeric methods of {@link Byte}. */
public final class JavaByte {
  private JavaByte() {}

  public static int compare(byte a, byte b) {
    return a - b;
  }

  public static int hashCode(byte x) {
    return x;
  }

  public static int compareUnsigned(byte a, byte b) {
    return toUnsignedInt(a) - toUnsignedInt(b);
  }

  public static int toUnsignedInt(byte x) {
    return x & 0xFF;
  }

  public static long toUnsignedLong(byte x) {
    return toUnsignedInt(x);
  }
}
