package dev.shadegrown.runtime.parallel.internal;

/**
 * The bits of the keys that one pass of a radix sort orders by. They lie in one word.
 *
 * @param shift the place of the lowest, from 0 to 63
 * @param radix how many values they have; a power of two
 */
record Digit(int shift, int radix) {
  /** The word to give to {@link #of}. For a key of one word, it is the key. */
  int word(ElementType type, int[] keys, int index) {
    if (type.width() == 1) {
      return keys[index];
    }
    long rank = type.rank(keys, index);
    return shift < 32 ? (int) rank ^ Integer.MIN_VALUE : (int) (rank >> 32);
  }

  int of(ElementType type, int word) {
    return (type.narrow().rank(word) ^ Integer.MIN_VALUE) >>> shift & (radix - 1);
  }
}
