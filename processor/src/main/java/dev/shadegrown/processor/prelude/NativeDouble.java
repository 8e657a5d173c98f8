package dev.shadegrown.processor.prelude;

import dev.shadegrown.internal.Intrinsic;

/**
 * The operations on a double that a device's {@code f64} does, with {@code i64} to reach its bits.
 *
 * <p>Drivers treat floating algebra as exact, so each rounded result passes through an integer
 * operation that they cannot see through. It changes only one NaN, to another.
 */
public final class NativeDouble {
  private static final String A = "bitcast<f64>(" + NativeLong.A + ")";
  private static final String B = "bitcast<f64>(" + NativeLong.B + ")";
  private static final String C = "bitcast<f64>((i64(($2).y) << 32u) | i64(u64(u32(($2).x))))";

  /** Around an {@code f64}, these give its words. */
  private static final String SPLIT = NativeLong.SPLIT + "bitcast<i64>(";

  private static final String END = ")" + NativeLong.END;

  /** The same, through the barrier. */
  private static final String KEEP = "vec2i(min(vec2u(" + SPLIT;

  private static final String KEPT = END + "), vec2u(0xffffffffu, 0xfffffffeu)))";

  private NativeDouble() {}

  @Intrinsic(wgsl = KEEP + A + " + " + B + KEPT)
  public static double add(double a, double b) {
    return a + b;
  }

  @Intrinsic(wgsl = KEEP + A + " - " + B + KEPT)
  public static double subtract(double a, double b) {
    return a - b;
  }

  @Intrinsic(wgsl = KEEP + A + " * " + B + KEPT)
  public static double multiply(double a, double b) {
    return a * b;
  }

  @Intrinsic(wgsl = KEEP + A + " * " + B + " + " + C + KEPT)
  public static double multiplyAdd(double a, double b, double c) {
    return a * b + c;
  }

  @Intrinsic(wgsl = KEEP + A + " * " + B + " - " + C + KEPT)
  public static double multiplySubtract(double a, double b, double c) {
    return a * b - c;
  }

  @Intrinsic(wgsl = KEEP + C + " - " + A + " * " + B + KEPT)
  public static double subtractProduct(double a, double b, double c) {
    return c - a * b;
  }

  @Intrinsic(wgsl = SPLIT + A + " * " + B + " + " + C + END)
  public static double hornerStep(double a, double b, double c) {
    return a * b + c;
  }

  @Intrinsic(wgsl = KEEP + A + " / " + B + KEPT)
  public static double divide(double a, double b) {
    return a / b;
  }

  @Intrinsic(wgsl = KEEP + "sqrt(" + A + ")" + KEPT)
  public static double sqrt(double a) {
    return Math.sqrt(a);
  }

  @Intrinsic(wgsl = KEEP + "fma(" + A + ", " + B + ", " + C + ")" + KEPT)
  public static double fma(double a, double b, double c) {
    return Math.fma(a, b, c);
  }

  @Intrinsic(wgsl = SPLIT + "floor(" + A + ")" + END)
  public static double floor(double a) {
    return Math.floor(a);
  }

  @Intrinsic(wgsl = SPLIT + "ceil(" + A + ")" + END)
  public static double ceil(double a) {
    return Math.ceil(a);
  }

  @Intrinsic(wgsl = SPLIT + "round(" + A + ")" + END)
  public static double rint(double a) {
    return Math.rint(a);
  }

  @Intrinsic(wgsl = "(" + A + " == " + B + ")")
  public static boolean equal(double a, double b) {
    return a == b;
  }

  @Intrinsic(wgsl = "(" + A + " < " + B + ")")
  public static boolean less(double a, double b) {
    return a < b;
  }

  @Intrinsic(wgsl = "(" + A + " <= " + B + ")")
  public static boolean lessEqual(double a, double b) {
    return a <= b;
  }

  @Intrinsic(wgsl = SPLIT + "f64($0)" + END)
  public static double toDouble(int x) {
    return x;
  }

  @Intrinsic(wgsl = SPLIT + "f64(" + NativeLong.A + ")" + END)
  public static double toDouble(long x) {
    return (double) x;
  }

  public static double toDouble(float x) {
    double wide = widen(x);
    // Devices flush subnormal floats.
    if (Words.magnitudeBits(x) < 0x800000) {
      wide = DoubleBits.flipSign(Words.magnitudeBits(x) * 0x1p-149, Float.floatToRawIntBits(x));
    }
    return wide;
  }

  public static float toFloat(double x) {
    float narrow = narrow(x);
    if (DoubleBits.below(x, 0x1p-126)) {
      narrow =
          Float.intBitsToFloat(
              DoubleBits.sign(x) | Words.low(DoubleBits.bits(Math.abs(x) + 0x1p-97)));
    }
    return narrow;
  }

  public static int toInt(double x) {
    int truncated = truncate(x);
    int saturated = Double.isNaN(x) ? 0 : DoubleBits.sign(x) >> 31 ^ Integer.MAX_VALUE;
    return DoubleBits.below(x, 0x1p31) ? truncated : saturated;
  }

  @Intrinsic(wgsl = SPLIT + "f64($0)" + END)
  private static double widen(float x) {
    return x;
  }

  @Intrinsic(wgsl = "f32(" + A + ")")
  private static float narrow(double x) {
    return (float) x;
  }

  @Intrinsic(wgsl = "i32(" + A + ")")
  private static int truncate(double x) {
    return (int) x;
  }
}
