package dev.shadegrown.processor.prelude;

import static dev.shadegrown.internal.Intrinsic.Trait.NATIVE_OPERANDS;

import dev.shadegrown.internal.Intrinsic;

/** The operations on a long that a device's {@code i64} does. No divisor is zero. */
public final class NativeLong {
  private NativeLong() {}

  @Intrinsic(wgsl = "(($0) + ($1))", traits = NATIVE_OPERANDS)
  public static long add(long a, long b) {
    return a + b;
  }

  @Intrinsic(wgsl = "(($0) - ($1))", traits = NATIVE_OPERANDS)
  public static long subtract(long a, long b) {
    return a - b;
  }

  @Intrinsic(wgsl = "(($0) * ($1))", traits = NATIVE_OPERANDS)
  public static long multiply(long a, long b) {
    return a * b;
  }

  @Intrinsic(wgsl = "(($0) & ($1))", traits = NATIVE_OPERANDS)
  public static long and(long a, long b) {
    return a & b;
  }

  @Intrinsic(wgsl = "(($0) | ($1))", traits = NATIVE_OPERANDS)
  public static long or(long a, long b) {
    return a | b;
  }

  @Intrinsic(wgsl = "(($0) ^ ($1))", traits = NATIVE_OPERANDS)
  public static long xor(long a, long b) {
    return a ^ b;
  }

  /** There is no remainder here, since NVIDIA's is wrong for negative operands. */
  @Intrinsic(wgsl = "(($0) / ($1))", traits = NATIVE_OPERANDS)
  public static long divide(long a, long b) {
    return a / b;
  }

  @Intrinsic(wgsl = "i64(u64($0) / u64($1))", traits = NATIVE_OPERANDS)
  public static long unsignedQuotient(long a, long b) {
    return Long.divideUnsigned(a, b);
  }

  @Intrinsic(wgsl = "i64(u64(u32($0)) * u64(u32($1)))", traits = NATIVE_OPERANDS)
  public static long product(int a, int b) {
    return Words.product(a, b);
  }

  @Intrinsic(wgsl = "(($0) << (u32($1) & 63u))", traits = NATIVE_OPERANDS)
  public static long shiftLeft(long a, int count) {
    return a << count;
  }

  @Intrinsic(wgsl = "(($0) >> (u32($1) & 63u))", traits = NATIVE_OPERANDS)
  public static long shiftRight(long a, int count) {
    return a >> count;
  }

  @Intrinsic(wgsl = "i64(u64($0) >> (u32($1) & 63u))", traits = NATIVE_OPERANDS)
  public static long shiftRightUnsigned(long a, int count) {
    return a >>> count;
  }

  @Intrinsic(wgsl = "(($0) < ($1))", traits = NATIVE_OPERANDS)
  public static boolean less(long a, long b) {
    return a < b;
  }
}
