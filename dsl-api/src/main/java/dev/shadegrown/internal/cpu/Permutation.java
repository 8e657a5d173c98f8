package dev.shadegrown.internal.cpu;

/** A repeatable permutation of the numbers below a count, which needs no memory. */
final class Permutation {
  private final long count;
  private final long mask;
  private final int shift;
  private final long salt;

  Permutation(long count, long seed) {
    this.count = count;
    int bits = Math.max(1, 64 - Long.numberOfLeadingZeros(count - 1));
    mask = -1L >>> (64 - bits);
    shift = (bits + 1) / 2;
    salt = ((seed + 1) * 0x9E3779B97F4A7C15L) >>> 17;
  }

  long at(long index) {
    // Each step permutes a power of two; walking on until it is in range permutes the range.
    long value = index;
    do {
      value = (value * 0x2545F4914F6CDD1DL + salt) & mask;
      value ^= value >>> shift;
      value = (value * 0x5851F42D4C957F2DL + 1) & mask;
    } while (value >= count);
    return value;
  }
}
