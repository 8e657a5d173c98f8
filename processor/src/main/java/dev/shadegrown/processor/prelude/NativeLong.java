package dev.shadegrown.processor.prelude;

import dev.shadegrown.internal.Intrinsic;

/**
 * The operations on a long for which a device's {@code i64} is faster than two words. A long is
 * still held as two words between them, which is how GPUs hold one in registers anyway.
 */
public final class NativeLong {
  /**
   * The first and the second operand. naga would extend the sign of a {@code u32} into an {@code
   * i64}.
   */
  static final String A = "((i64(($0).y) << 32u) | i64(u64(u32(($0).x))))";

  static final String B = "((i64(($1).y) << 32u) | i64(u64(u32(($1).x))))";

  /** Around an {@code i64}, these give its words. */
  static final String SPLIT = "vec2i(vec2<i64>(";

  static final String END = ") >> vec2u(0u, 32u))";

  private static final String COUNT = "(u32($1) & 63u)";

  private NativeLong() {}

  @Intrinsic(wgsl = SPLIT + A + " + " + B + END)
  public static long add(long a, long b) {
    return a + b;
  }

  @Intrinsic(wgsl = SPLIT + A + " - " + B + END)
  public static long subtract(long a, long b) {
    return a - b;
  }

  @Intrinsic(wgsl = SPLIT + A + " * " + B + END)
  public static long multiply(long a, long b) {
    return a * b;
  }

  @Intrinsic(wgsl = SPLIT + "i64(u64(u32($0))) * i64(u64(u32($1)))" + END)
  public static long product(int a, int b) {
    return Words.product(a, b);
  }

  /** There is no remainder here, since NVIDIA's is wrong for negative operands. */
  @Intrinsic(wgsl = SPLIT + A + " / " + B + END)
  public static long divide(long a, long b) {
    return a / b;
  }

  @Intrinsic(wgsl = SPLIT + "i64(u64(" + A + ") / u64(" + B + "))" + END)
  public static long unsignedQuotient(long a, long b) {
    return Long.divideUnsigned(a, b);
  }

  @Intrinsic(wgsl = SPLIT + A + " << " + COUNT + END)
  public static long shiftLeft(long a, int count) {
    return a << count;
  }

  @Intrinsic(wgsl = SPLIT + A + " >> " + COUNT + END)
  public static long shiftRight(long a, int count) {
    return a >> count;
  }

  @Intrinsic(wgsl = SPLIT + "i64(u64(" + A + ") >> " + COUNT + ")" + END)
  public static long shiftRightUnsigned(long a, int count) {
    return a >>> count;
  }

  @Intrinsic(wgsl = "(" + A + " < " + B + ")")
  public static boolean less(long a, long b) {
    return a < b;
  }
}
