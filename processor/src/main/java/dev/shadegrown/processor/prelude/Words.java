package dev.shadegrown.processor.prelude;

import dev.shadegrown.internal.Intrinsic;

/** The two words of a long, and the unsigned and unchecked operations that the rest builds on. */
public final class Words {
  private Words() {}

  @Intrinsic(wgsl = "($0).x", glsl = "($0).x")
  public static int low(long x) {
    return (int) x;
  }

  @Intrinsic(wgsl = "($0).y", glsl = "($0).y")
  public static int high(long x) {
    return (int) (x >> 32);
  }

  @Intrinsic(wgsl = "vec2i($0, $1)", glsl = "ivec2($0, $1)")
  public static long join(int low, int high) {
    return (long) high << 32 | Integer.toUnsignedLong(low);
  }

  @Intrinsic(wgsl = "(u32($0) < u32($1))", glsl = "(uint($0) < uint($1))")
  public static boolean lessUnsigned(int a, int b) {
    return Integer.compareUnsigned(a, b) < 0;
  }

  @Intrinsic(wgsl = "i32(u32($0) / u32($1))", glsl = "int(uint($0) / uint($1))")
  public static int quotient(int a, int b) {
    return Integer.divideUnsigned(a, b);
  }

  @Intrinsic(wgsl = "i32(u32($0) % u32($1))", glsl = "int(uint($0) % uint($1))")
  public static int rest(int a, int b) {
    return Integer.remainderUnsigned(a, b);
  }

  @Intrinsic(wgsl = "f32(u32($0))", glsl = "float(uint($0))")
  public static float unsignedToFloat(int x) {
    return (float) Integer.toUnsignedLong(x);
  }

  /** Exact only where the result fits. */
  @Intrinsic(wgsl = "i32($0)", glsl = "int($0)")
  public static int truncate(float x) {
    return (int) x;
  }

  /** Orders magnitudes, with NaN above infinity, whatever a driver assumes about NaN. */
  @Intrinsic(wgsl = "(bitcast<i32>($0) & 0x7fffffff)", glsl = "(floatBitsToInt($0) & 0x7fffffff)")
  public static int magnitudeBits(float x) {
    return Float.floatToRawIntBits(x) & Integer.MAX_VALUE;
  }

  /**
   * A float that the driver cannot see the making of, so that it keeps the steps before and after.
   * The integer operation changes only one NaN, to another.
   */
  @Intrinsic(
      wgsl = "bitcast<f32>(min(bitcast<u32>($0), 0xfffffffeu))",
      glsl = "uintBitsToFloat(min(floatBitsToUint($0), 0xfffffffeu))")
  public static float asWritten(float x) {
    return x;
  }

  /** For an exponent from -126 to 127. */
  public static float powerOfTwo(int exponent) {
    return Float.intBitsToFloat((exponent + 127) << 23);
  }

  /** The product of two unsigned words. */
  @Intrinsic
  public static long product(int a, int b) {
    return Integer.toUnsignedLong(a) * Integer.toUnsignedLong(b);
  }

  /** The high word of the unsigned product. */
  public static int productHigh(int a, int b) {
    int middle = (a >>> 16) * (b & 0xFFFF) + (((a & 0xFFFF) * (b & 0xFFFF)) >>> 16);
    int other = (a & 0xFFFF) * (b >>> 16) + (middle & 0xFFFF);
    return (a >>> 16) * (b >>> 16) + (middle >>> 16) + (other >>> 16);
  }

  public static boolean belowUnsigned(long a, long b) {
    return high(a) == high(b) ? lessUnsigned(low(a), low(b)) : lessUnsigned(high(a), high(b));
  }

  @Intrinsic
  public static long shiftRightUnsigned(long x, int count) {
    return x >>> count;
  }

  /** For a divisor that is not zero. */
  @Intrinsic
  public static long divide(long a, long b) {
    return a / b;
  }

  /** For a divisor that is not zero. */
  @Intrinsic
  public static long unsignedQuotient(long a, long b) {
    return Long.divideUnsigned(a, b);
  }
}
