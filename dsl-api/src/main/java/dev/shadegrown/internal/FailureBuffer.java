package dev.shadegrown.internal;

/** The positions, in words, of the buffer through which compute entries report to the runtime. */
public final class FailureBuffer {
  /** One more than the index of the site of the first failure; 0 if there is none. */
  public static final int SITE = 0;

  /** The dispatch in which that failure happened. */
  public static final int DISPATCH = 1;

  /** The site's two operands. */
  public static final int OPERANDS = 2;

  /** The invocation, on three axes. */
  public static final int INVOCATION = 4;

  /** How many words prints have asked for, which may be more than the log holds. */
  public static final int LOG_WORDS = 7;

  /**
   * The latest dispatch that failed, whether or not it was the first. Its other invocations read
   * this to learn that they should stop, so it is cleared with the rest.
   */
  public static final int LAST_FAILED = 8;

  /** A record for each print: the dispatch, the site's index, and its operands. */
  public static final int LOG = 10;

  private FailureBuffer() {}
}
