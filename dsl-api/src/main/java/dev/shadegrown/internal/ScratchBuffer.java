package dev.shadegrown.internal;

/**
 * The buffer through which invocations combine 64-bit values into one slot. It starts as zeros, and
 * every dispatch leaves it ready for the next. The cells come first, and then the locks.
 */
public final class ScratchBuffer {
  /** About as many as a large GPU runs invocations at once. Cell 0 is never used. */
  public static final int CELLS = 1 << 18;

  /** Whether it is in use, a value's low and high word, and a count of searches that began here. */
  public static final int CELL_WORDS = 4;

  /** The position of the first lock. */
  public static final int LOCKS = CELLS * CELL_WORDS;

  private ScratchBuffer() {}
}
