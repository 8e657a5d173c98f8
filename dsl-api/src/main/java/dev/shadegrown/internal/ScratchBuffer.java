package dev.shadegrown.internal;

/**
 * The buffer through which invocations combine 64-bit values into one slot. It starts as zeros, and
 * every dispatch leaves it ready for the next. Word 0 counts the cells that were asked for; the
 * cells follow, and then the locks.
 */
public final class ScratchBuffer {
  /** About as many as a large GPU runs invocations at once. Cell 0 is never used. */
  public static final int CELLS = 1 << 18;

  /** Whether it is in use, and a value's low and high word. */
  public static final int CELL_WORDS = 3;

  /** The position of the first lock. */
  public static final int LOCKS = CELLS * CELL_WORDS;

  private ScratchBuffer() {}
}
