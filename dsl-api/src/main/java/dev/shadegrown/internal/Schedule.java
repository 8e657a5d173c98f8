package dev.shadegrown.internal;

/**
 * Another way to run an {@code @Index} entry's items, which a dispatch may take if it needs no
 * checks. Its workgroups are counted along one line, and {@code origin} is the first one's number.
 *
 * @param flag selects its code
 * @param width the items of a workgroup along x; where a loop is split, its invocations
 * @param height the same along y
 * @param minWorkgroups with fewer, it does not pay
 * @param minTrips the same of the longest loop that it changes
 * @param formula gives {@link #VIOLATIONS}, {@link #WIDTH} and {@link #TRIPS}, each if it applies
 */
public record Schedule(
    VariantFlag flag, int width, int height, int minWorkgroups, int minTrips, Proof formula) {
  /** Must be empty, or the schedule could change the answer. */
  public static final int VIOLATIONS = 1;

  /** The divisor by which an entry takes its one index apart into a row and a column. */
  public static final int WIDTH = 2;

  /** The iterations of the loops that it changes. */
  public static final int TRIPS = 4;
}
