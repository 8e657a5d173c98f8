package dev.shadegrown.processor.prelude;

import static dev.shadegrown.internal.Intrinsic.Trait.NATIVE_OPERANDS;
import static dev.shadegrown.internal.Intrinsic.Trait.ROUNDS;

import dev.shadegrown.internal.Intrinsic;

/** The operations on a double that a device's {@code f64} does. */
public final class NativeDouble {
  private NativeDouble() {}

  @Intrinsic(
      wgsl = "(($0) + ($1))",
      traits = {NATIVE_OPERANDS, ROUNDS})
  public static double add(double a, double b) {
    return a + b;
  }

  @Intrinsic(
      wgsl = "(($0) - ($1))",
      traits = {NATIVE_OPERANDS, ROUNDS})
  public static double subtract(double a, double b) {
    return a - b;
  }

  @Intrinsic(
      wgsl = "(($0) * ($1))",
      traits = {NATIVE_OPERANDS, ROUNDS})
  public static double multiply(double a, double b) {
    return a * b;
  }

  @Intrinsic(
      wgsl = "(($0) / ($1))",
      traits = {NATIVE_OPERANDS, ROUNDS})
  public static double divide(double a, double b) {
    return a / b;
  }

  @Intrinsic(
      wgsl = "(($0) * ($1) + ($2))",
      traits = {NATIVE_OPERANDS, ROUNDS})
  public static double multiplyAdd(double a, double b, double c) {
    return a * b + c;
  }

  @Intrinsic(
      wgsl = "(($0) * ($1) - ($2))",
      traits = {NATIVE_OPERANDS, ROUNDS})
  public static double multiplySubtract(double a, double b, double c) {
    return a * b - c;
  }

  @Intrinsic(
      wgsl = "(($2) - ($0) * ($1))",
      traits = {NATIVE_OPERANDS, ROUNDS})
  public static double subtractProduct(double a, double b, double c) {
    return c - a * b;
  }

  @Intrinsic(wgsl = "(($0) * ($1) + ($2))", traits = NATIVE_OPERANDS)
  public static double hornerStep(double a, double b, double c) {
    return a * b + c;
  }

  @Intrinsic(
      wgsl = "sqrt($0)",
      traits = {NATIVE_OPERANDS, ROUNDS})
  public static double sqrt(double a) {
    return Math.sqrt(a);
  }

  @Intrinsic(
      wgsl = "fma($0, $1, $2)",
      traits = {NATIVE_OPERANDS, ROUNDS})
  public static double fma(double a, double b, double c) {
    return Math.fma(a, b, c);
  }

  @Intrinsic(wgsl = "floor($0)", traits = NATIVE_OPERANDS)
  public static double floor(double a) {
    return Math.floor(a);
  }

  @Intrinsic(wgsl = "ceil($0)", traits = NATIVE_OPERANDS)
  public static double ceil(double a) {
    return Math.ceil(a);
  }

  @Intrinsic(wgsl = "round($0)", traits = NATIVE_OPERANDS)
  public static double rint(double a) {
    return Math.rint(a);
  }

  @Intrinsic(wgsl = "(($0) == ($1))", traits = NATIVE_OPERANDS)
  public static boolean equal(double a, double b) {
    return a == b;
  }

  @Intrinsic(wgsl = "(($0) < ($1))", traits = NATIVE_OPERANDS)
  public static boolean less(double a, double b) {
    return a < b;
  }

  @Intrinsic(wgsl = "(($0) <= ($1))", traits = NATIVE_OPERANDS)
  public static boolean lessEqual(double a, double b) {
    return a <= b;
  }

  @Intrinsic(
      wgsl = "f64($0)",
      traits = {NATIVE_OPERANDS, ROUNDS})
  public static double toDouble(int x) {
    return x;
  }

  @Intrinsic(
      wgsl = "f64($0)",
      traits = {NATIVE_OPERANDS, ROUNDS})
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

  @Intrinsic(
      wgsl = "f64($0)",
      traits = {NATIVE_OPERANDS, ROUNDS})
  private static double widen(float x) {
    return x;
  }

  @Intrinsic(wgsl = "f32($0)", traits = NATIVE_OPERANDS)
  private static float narrow(double x) {
    return (float) x;
  }

  @Intrinsic(wgsl = "i32($0)", traits = NATIVE_OPERANDS)
  private static int truncate(double x) {
    return (int) x;
  }
}
