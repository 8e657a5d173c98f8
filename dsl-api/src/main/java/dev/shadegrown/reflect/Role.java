package dev.shadegrown.reflect;

/** What a binding, a member of {@code params} or an override that the compiler added is for. */
public enum Role {
  /** The uniform buffer that holds the shader's plain values and the generated members. */
  PARAMS,
  /**
   * The end of the range of {@code @Index} items on each axis: an item at or past it is skipped.
   */
  COUNT,
  /** The item of the first invocation. Zero, unless a host splits a dispatch that is too large. */
  ORIGIN,
  /** The element count of the runtime-sized array in the binding that {@code lengthOf} names. */
  LENGTH,
  /** The table of an array of arrays; see {@link BindEntry.Rows}. */
  ROWS,
  /** The least and the greatest length among one level of rows. Never exported. */
  ROW_LENGTHS,
  /** The override with a bit for each array whose rows differ in length. Never exported. */
  JAGGED,
  /** How many elements of a binding come before its slice. Never exported. */
  FIRST,
  /** The override that is all ones if any such number is not zero. Never exported. */
  SLICED,
  /** A number that the runtime picks to tell which dispatch failed a check. Never exported. */
  DISPATCH,
  /**
   * The count on the axis along which each invocation takes several {@code @Index} items, or 0 if
   * it takes one. Never exported.
   */
  MANY,
  /** A buffer by which {@code gpu.run} learns where objects went. Never exported. */
  ORIGINS,
  /** The buffer in which failed checks and printed lines are recorded. Never exported. */
  FAULTS,
  /** The override whose bits turn run-time checks on. Never exported. */
  CHECKS,
  /** The box of workgroups that a line of persistent ones stands for. Never exported. */
  WORKGROUPS,
  /** A parameter that is always zero, which the driver cannot know. Never exported. */
  ZERO,
  /** The buffer through which 64-bit values are accumulated. It starts as zeros. */
  SCRATCH;

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
