package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.Words.magnitudeBits;

import dev.shadegrown.Builtins;

/**
 * Logarithms, powers and roots of a float. A GPU's own logarithm has no relative accuracy near 1.
 */
public final class FloatLogarithms {
  private FloatLogarithms() {}

  public static float log(float x) {
    float near = nearOne(x - 1);
    float far = Builtins.log(x);
    return Math.abs(x - 1) < 0.29f ? near : far;
  }

  /** {@code log(1 + f)} as {@code 2 atanh(f / (2 + f))}, by a minimax fit. */
  private static float nearOne(float f) {
    float s = f / (2 + f);
    float z = s * s;
    return s * (2 + z * (0.66666776f + z * (0.39977497f + z * 0.2987307f)));
  }

  public static float log10(float x) {
    return log(x) * 0.4342945f;
  }

  public static float log1p(float x) {
    float near = nearOne(x);
    float far = Builtins.log(1 + x);
    return Math.abs(x) < 0.29f ? (Math.abs(x) < 0x1p-60f ? x : near) : far;
  }

  public static float pow(float x, float y) {
    boolean broken = y != Builtins.floor(y) && magnitudeBits(y) <= 0x41000000;
    if (Variants.comparisonsSeeNaN()) {
      // Such a device's logarithm has Java's special cases but one, so no branch depends on x.
      // Choosing after the logarithm also keeps lavapipe from its own power, which is wrong at 0.
      float log = Float.floatToRawIntBits(x) == 0xFF800000 ? -x : Builtins.log2(x);
      return broken ? Builtins.exp2(y * log) : anyPower(x, y);
    }
    boolean positive = Words.lessUnsigned(Float.floatToRawIntBits(x) - 0x800000, 0x7F000000);
    return positive && broken ? Builtins.pow(x, y) : anyPower(x, y);
  }

  private static float anyPower(float x, float y) {
    boolean whole = y == Builtins.floor(y);
    if (whole && Math.abs(y) <= 128) {
      // Multiplying keeps small powers exact, and costs nothing more for a constant exponent.
      int n = Words.truncate(Math.abs(y));
      float x2 = x * x;
      float x4 = x2 * x2;
      float x8 = x4 * x4;
      float x16 = x8 * x8;
      float x32 = x16 * x16;
      float x64 = x32 * x32;
      float power =
          ((n & 1) != 0 ? x : 1)
              * ((n & 2) != 0 ? x2 : 1)
              * ((n & 4) != 0 ? x4 : 1)
              * ((n & 8) != 0 ? x8 : 1)
              * ((n & 16) != 0 ? x16 : 1)
              * ((n & 32) != 0 ? x32 : 1)
              * ((n & 64) != 0 ? x64 : n == 128 ? x64 * x64 : 1);
      if (y >= 0 || Math.abs(power) >= Float.MIN_NORMAL) {
        return y < 0 ? 1 / power : power;
      }
    }
    // With no branch on x, and with what depends on y alone apart, since y is mostly uniform.
    float atZero = y > 0 ? 0 : Float.POSITIVE_INFINITY;
    int sign = whole && y * 0.5f != Builtins.floor(y * 0.5f) ? Integer.MIN_VALUE : 0;
    float raised = Builtins.pow(Math.abs(x), y);
    if (magnitudeBits(y) > 0x41000000) {
      raised = FloatExponentials.exp(y * log(Math.abs(x)));
    }
    int size = magnitudeBits(x);
    int magnitude = Float.floatToRawIntBits(x != 0 ? raised : atZero);
    float signed = Float.intBitsToFloat(magnitude | (Float.floatToRawIntBits(x) & sign));
    boolean undefined =
        Math.max(size, magnitudeBits(y)) > 0x7F800000 || (x < 0 && size < 0x7F800000 && !whole);
    return undefined ? Float.NaN : signed;
  }

  /** Keeps the parity of an exponent that a float cannot hold. */
  public static float pow(float x, int n) {
    int size = Float.floatToRawIntBits(pow(Math.abs(x), (float) n));
    return Float.intBitsToFloat(size | (Float.floatToRawIntBits(x) & n << 31));
  }

  public static float cbrt(float x) {
    if (x == 0 || !Float.isFinite(x)) {
      return x;
    }
    float guess = Builtins.exp2(Builtins.log2(Math.abs(x)) / 3);
    return Math.copySign(guess + (Math.abs(x) / (guess * guess) - guess) / 3, x);
  }

  public static float hypot(float x, float y) {
    int larger = Math.max(magnitudeBits(x), magnitudeBits(y));
    // A power of two keeps the squares in range and adds no rounding.
    int shift = larger > 0x5D800000 ? -70 : larger < 0x2B800000 ? 90 : 0;
    float a = Words.asWritten(x * Words.powerOfTwo(shift));
    float b = Words.asWritten(y * Words.powerOfTwo(shift));
    float result = Builtins.sqrt(a * a + b * b) * Words.powerOfTwo(-shift);
    boolean infinite = magnitudeBits(x) == 0x7F800000 || magnitudeBits(y) == 0x7F800000;
    return infinite ? Float.POSITIVE_INFINITY : result;
  }
}
