package dev.shadegrown.internal;

/**
 * The positions, in words, of the buffer through which entries report to the runtime.
 *
 * <p>A checked draw finds it at binding 0 of a group after all the shader's own. Binding 1 is a
 * uniform of four words: the number that stands for the draw's dispatch, the x and y of the pixel
 * that prints, and 1 if all pixels do.
 */
public final class FailureBuffer {
  /** One more than the index of the site of the first failure; 0 if there is none. */
  public static final int SITE = 0;

  /** The dispatch in which that failure happened. */
  public static final int DISPATCH = 1;

  /** The site's two operands. */
  public static final int OPERANDS = 2;

  /** The invocation, on three axes. In a draw the third is {@link #PIXEL} or {@link #VERTEX}. */
  public static final int INVOCATION = 4;

  /** Says that the first two axes are a pixel's x and y. */
  public static final int PIXEL = 0;

  /** Says that they are a vertex and an instance. */
  public static final int VERTEX = 1;

  /** How many words prints have asked for, which may be more than the log holds. */
  public static final int LOG_WORDS = 7;

  /**
   * The latest dispatch that failed, whether or not it was the first. Its other invocations read
   * this to learn that they should stop, so it is cleared with the rest.
   */
  public static final int LAST_FAILED = 8;

  /** How many invocations of draws have asked to write a failure. The first does. */
  public static final int CLAIMS = 9;

  /** A record for each print: the dispatch, the site's index, and its operands. */
  public static final int LOG = 10;

  private FailureBuffer() {}
}
