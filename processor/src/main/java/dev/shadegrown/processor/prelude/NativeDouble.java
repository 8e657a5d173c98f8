package dev.shadegrown.processor.prelude;

import static dev.shadegrown.internal.Intrinsic.Trait.NATIVE_OPERANDS;
import static dev.shadegrown.internal.Intrinsic.Trait.ROUNDS;

import dev.shadegrown.Builtins;
import dev.shadegrown.internal.Intrinsic;

/**
 * The operations on a double that a device's {@code f64} does. {@code rint} is not among them,
 * since lavapipe on some processors gets it wrong for large numbers.
 */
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

  /** A float's reciprocal, corrected by the series of {@code 1 / (1 - e)}. */
  public static double nearQuotient(double a, double b) {
    double guess = widen(1 / narrow(b));
    double error = residual(b, guess, 1);
    double quotient = multiply(a, guess);
    return fma(quotient, fusedStep(error, error, error), quotient);
  }

  public static double sqrt(double a) {
    if (Variants.ieeeF64()) {
      return refinedRoot(a);
    }
    return deviceRoot(a);
  }

  /** Half as long as NVIDIA's own, and with no branch. */
  private static double refinedRoot(double a) {
    int exponent = Words.high(DoubleBits.bits(a)) & 0x7FC00000;
    double square = multiply(a, Double.longBitsToDouble(Words.join(0, 0x7FD00000 - exponent)));
    float rough = narrow(square);
    double root = roundedRoot(square, widen(Builtins.inverseSqrt(rough)));
    double scale = Double.longBitsToDouble(Words.join(0, (exponent >> 1) + 0x20000000));
    double result = multiply(root, scale);
    int bits = Float.floatToRawIntBits(rough);
    return bits << 1 == 0 || bits == 0x7F800000 ? a : result;
  }

  /**
   * Markstein's square root, from a reciprocal root that is good to 21 bits. A test shows that it
   * rounds correctly, on the roots that lie nearest to a tie.
   */
  static double roundedRoot(double square, double guess) {
    double error = residual(square, multiply(guess, guess), 1);
    double inverse = fusedStep(fusedStep(error, 0.375, 0.5), multiply(guess, error), guess);
    double root = multiply(square, inverse);
    return fma(residual(root, root, square), DoubleBits.addToExponent(inverse, -1), root);
  }

  @Intrinsic(
      wgsl = "sqrt($0)",
      traits = {NATIVE_OPERANDS, ROUNDS})
  private static double deviceRoot(double a) {
    return Math.sqrt(a);
  }

  @Intrinsic(wgsl = "fma(-($0), $1, $2)", traits = NATIVE_OPERANDS)
  private static double residual(double a, double b, double c) {
    return Math.fma(-a, b, c);
  }

  @Intrinsic(wgsl = "fma($0, $1, $2)", traits = NATIVE_OPERANDS)
  private static double fusedStep(double a, double b, double c) {
    return Math.fma(a, b, c);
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
