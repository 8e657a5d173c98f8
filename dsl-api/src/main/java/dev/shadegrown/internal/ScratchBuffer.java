package dev.shadegrown.internal;

/**
 * The buffer through which invocations combine 64-bit values into one slot. It starts as zeros, and
 * every dispatch leaves it ready for the next. The cells come first, then the workgroups' totals,
 * and then the locks.
 */
public final class ScratchBuffer {
  /** About as many as a large GPU runs invocations at once. Cell 0 holds no value. */
  public static final int CELLS = 1 << 18;

  /** Whether it is in use, a value's low and high word, and a count of searches that began here. */
  public static final int CELL_WORDS = 4;

  /** The position of the count of workgroups that have left their totals: a word of cell 0. */
  public static final int ARRIVALS = 1;

  /** The position of the first total, which takes two words. */
  public static final int TOTALS = CELLS * CELL_WORDS;

  /** The workgroups that can leave totals: about as many as a large GPU runs at once. */
  public static final int WORKGROUPS = 1024;

  /** The totals that each can leave. */
  public static final int MAX_TOTALS = 16;

  /** The position of the first lock. */
  public static final int LOCKS = TOTALS + 2 * WORKGROUPS * MAX_TOTALS;

  private ScratchBuffer() {}
}
