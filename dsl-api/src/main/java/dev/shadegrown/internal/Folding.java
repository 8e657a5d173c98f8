package dev.shadegrown.internal;

/** How the runtime's variant reads a dispatch of a one-dimensional {@code @Index} entry. */
public final class Folding {
  /** The workgroups in each row, where there is more than one row. */
  public static final int ROW = 1 << 15;

  private Folding() {}
}
