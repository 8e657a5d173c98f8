package dev.shadegrown.runtime.transfer;

/**
 * A Bloom filter of identity hashes, which tells most objects apart by two bits each. That is far
 * cheaper than a set of them all.
 */
public final class RepeatFilter {
  /** The low half of a word has the bits that were set, and the high half those set again. */
  private final long[] words;

  public RepeatFilter(long expected) {
    words = new long[Integer.highestOneBit(Math.clamp(expected / 4, 1, 1 << 24))];
  }

  public void add(int hash) {
    int at = hash & (words.length - 1);
    long bits = bits(hash);
    words[at] |= (words[at] & bits) == bits ? bits << 32 : bits;
  }

  /** False if no object with this hash was added twice. */
  public boolean maybeRepeated(int hash) {
    long bits = bits(hash) << 32;
    return (words[hash & (words.length - 1)] & bits) == bits;
  }

  private static long bits(int hash) {
    int mixed = hash * 0x9E3779B9;
    return (1L << (mixed >>> 27)) | (1L << ((mixed >>> 22) & 31));
  }
}
