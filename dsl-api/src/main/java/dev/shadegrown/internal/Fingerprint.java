package dev.shadegrown.internal;

/**
 * The hash by which the runtime tells whether a static still has the value that was compiled in. A
 * whole is the sum of its parts. Zeros hash to 0, as null must, since shaders take it for zeros.
 */
public final class Fingerprint {
  private Fingerprint() {}

  /** Hashes a boxed primitive, or an enum constant. */
  @SuppressWarnings("EnumOrdinal") // Shaders know constants by ordinal.
  public static long scalar(Object value) {
    if (value instanceof Float number) {
      return Float.floatToIntBits(number);
    } else if (value instanceof Double number) {
      // Rounded to a float's precision: the last bit of what Math computes may depend on the
      // machine.
      return (Double.doubleToLongBits(number) + (1L << 28)) >> 29;
    } else if (value instanceof Boolean flag) {
      return flag ? 1 : 0;
    } else if (value instanceof Character character) {
      return character;
    }
    return value instanceof Enum<?> constant ? constant.ordinal() : ((Number) value).longValue();
  }

  /** What an array's element adds to it. */
  public static long part(int index, long hash) {
    long mixed = hash * (0x9E3779B97F4A7C15L * (2L * index + 1));
    return (mixed ^ mixed >>> 32) * 0x2545F4914F6CDD1DL;
  }

  /** What an object's field adds to it. */
  public static long part(String name, long hash) {
    return part(name.hashCode(), hash);
  }
}
