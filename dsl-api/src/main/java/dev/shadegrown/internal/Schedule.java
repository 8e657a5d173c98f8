package dev.shadegrown.internal;

/**
 * Another way to run an {@code @Index} entry's items, which a dispatch may take if it needs no
 * check that another could do without. Its workgroups are counted along one line, and {@code
 * origin} is the first one's number.
 *
 * @param flag selects its code
 * @param width the items of a workgroup along x; where a loop is split, its invocations
 * @param height the same along y
 * @param depth the same along z
 * @param minWorkgroups with fewer, it does not pay
 * @param minTrips the same of the longest loop that it changes
 * @param ordered whether it splits a loop in which some steps keep their order
 * @param doubles whether it computes with those, whose cost it would multiply where they are slow
 * @param loops how many have a {@link #loopBit}
 * @param formula gives a range for each of the bits below that applies
 */
public record Schedule(
    VariantFlag flag,
    int width,
    int height,
    int depth,
    int minWorkgroups,
    int minTrips,
    boolean ordered,
    boolean doubles,
    int loops,
    Proof formula) {
  /** Must be empty, or the schedule could change the answer. */
  public static final int VIOLATIONS = 1;

  /** The divisor by which an entry takes its one index apart into a row and a column. */
  public static final int WIDTH = 2;

  /** The divisor by which it takes that row apart again. */
  public static final int HEIGHT = 4;

  /** The iterations of the loops that it changes. */
  public static final int TRIPS = 8;

  /** Not empty if data decides those iterations, so that their range says little of most. */
  public static final int DATA_DEPENDENT = 16;

  public static final int MAX_LOOPS = 16;

  /** The iterations of the n-th loop that {@link Placeholders} can write out. */
  public static int loopBit(int n) {
    return 32 << n;
  }
}
