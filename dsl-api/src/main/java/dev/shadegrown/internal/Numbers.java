package dev.shadegrown.internal;

import dev.shadegrown.Builtins;
import dev.shadegrown.Frexp;
import dev.shadegrown.Modf;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** Bodies of the built-ins that no target has. The compiler translates this source. */
public final class Numbers {
  private Numbers() {}

  public static long absLong(long x) {
    return Math.abs(x);
  }

  public static long minLong(long a, long b) {
    return Math.min(a, b);
  }

  public static long maxLong(long a, long b) {
    return Math.max(a, b);
  }

  public static long clampLong(long x, long low, long high) {
    return Math.min(Math.max(x, low), high);
  }

  public static Modf splitWhole(float x) {
    float whole = Builtins.trunc(x);
    return new Modf(x - whole, whole);
  }

  public static Frexp splitExponent(float x) {
    return new Frexp(Builtins.frexpFract(x), Builtins.frexpExp(x));
  }

  public static float addFloat(AtomicInteger cell, float value) {
    int bits = cell.get();
    while (!cell.weakCompareAndSetVolatile(
        bits, Float.floatToRawIntBits(Float.intBitsToFloat(bits) + value))) {
      bits = cell.get();
    }
    return Float.intBitsToFloat(bits);
  }

  public static float addFloatAt(AtomicIntegerArray cells, int index, float value) {
    int bits = cells.get(index);
    while (!cells.weakCompareAndSetVolatile(
        index, bits, Float.floatToRawIntBits(Float.intBitsToFloat(bits) + value))) {
      bits = cells.get(index);
    }
    return Float.intBitsToFloat(bits);
  }
}
