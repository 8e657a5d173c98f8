package dev.shadegrown.runtime.parallel.internal;

/**
 * The bits of the keys that one pass of the radix sort orders by.
 *
 * @param radix how many values they have; a power of two
 */
record Digit(boolean floats, int shift, int radix) {
  int of(int key) {
    return ((floats ? Operation.rank(key) : key) ^ Integer.MIN_VALUE) >>> shift & (radix - 1);
  }
}
