package dev.shadegrown;

import dev.shadegrown.internal.Channels;

/** JVM bodies of the scalar built-ins that {@code Math} lacks. */
final class Scalars {
  private Scalars() {}

  static float asinh(float x) {
    double magnitude = Math.abs(x);
    double square = magnitude * magnitude;
    return Math.copySign((float) Math.log1p(magnitude + square / (1 + Math.sqrt(1 + square))), x);
  }

  static float acosh(float x) {
    return (float) Math.log(x + Math.sqrt((double) x * x - 1));
  }

  static float atanh(float x) {
    return (float) ((Math.log1p(x) - Math.log1p(-x)) / 2);
  }

  static float trunc(float x) {
    return (float) (x < 0 ? Math.ceil(x) : Math.floor(x));
  }

  static float smoothstep(float from, float to, float x) {
    float t = Math.min(Math.max((x - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
  }

  static float quantize(float x) {
    return Channels.fromFloat(Channels.toFloat(x, 16), 16);
  }

  static int exponent(float x) {
    return x == 0 ? 0 : Math.getExponent((double) x) + 1;
  }

  static float fraction(float x) {
    return Math.scalb(x, -exponent(x));
  }

  static int minUnsigned(int a, int b) {
    return Integer.compareUnsigned(a, b) < 0 ? a : b;
  }

  static int maxUnsigned(int a, int b) {
    return Integer.compareUnsigned(a, b) > 0 ? a : b;
  }

  static int extractBits(int x, int offset, int count, boolean signed) {
    int low = minUnsigned(offset, 32);
    int width = minUnsigned(count, 32 - low);
    if (width == 0) {
      return 0;
    }
    int top = x << (32 - width - low);
    return signed ? top >> (32 - width) : top >>> (32 - width);
  }

  static int insertBits(int x, int bits, int offset, int count) {
    int low = minUnsigned(offset, 32);
    int mask = (int) (((1L << minUnsigned(count, 32 - low)) - 1) << low);
    return (x & ~mask) | ((bits << low) & mask);
  }
}
