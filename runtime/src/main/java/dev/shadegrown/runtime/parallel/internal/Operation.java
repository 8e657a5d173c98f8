package dev.shadegrown.runtime.parallel.internal;

import static dev.shadegrown.Builtins.floatBitsToInt;
import static dev.shadegrown.Builtins.intBitsToFloat;

/** The built-in operators, on the bits of ints or floats. */
public enum Operation {
  INT_SUM,
  INT_MIN,
  INT_MAX,
  FLOAT_SUM,
  FLOAT_MIN,
  FLOAT_MAX;

  int identity() {
    return switch (this) {
      case INT_SUM, FLOAT_SUM -> 0;
      case INT_MIN -> Integer.MAX_VALUE;
      case INT_MAX -> Integer.MIN_VALUE;
      case FLOAT_MIN -> 0x7F800000;
      case FLOAT_MAX -> 0xFF800000;
    };
  }

  int apply(int a, int b) {
    return switch (this) {
      case INT_SUM -> a + b;
      case INT_MIN -> Math.min(a, b);
      case INT_MAX -> Math.max(a, b);
      case FLOAT_SUM -> floatBitsToInt(intBitsToFloat(a) + intBitsToFloat(b));
      // By bits, so that NaN and the two zeros behave as in Math.min and Math.max.
      case FLOAT_MIN -> isNaN(a) || (!isNaN(b) && rank(a) < rank(b)) ? a : b;
      case FLOAT_MAX -> rank(a) > rank(b) ? a : b;
    };
  }

  /** Combines at least one value as a tree, on the host, and overwrites them. */
  int fold(int[] values) {
    for (int left = values.length; left > 1; left -= left / 2) {
      int half = left / 2;
      for (int i = 0; i < half; i++) {
        values[i] = apply(values[i], values[left - half + i]);
      }
    }
    return values[0];
  }

  /** An int that orders floats as {@link Float#compare} does. */
  static int rank(int floatBits) {
    return isNaN(floatBits) ? Integer.MAX_VALUE : floatBits ^ (floatBits >> 31 >>> 1);
  }

  private static boolean isNaN(int floatBits) {
    return (floatBits & Integer.MAX_VALUE) > 0x7F800000;
  }
}
