package dev.shadegrown.internal;

/**
 * A choice between two forms of a shader's code, which the runtime makes for each pipeline. The
 * portable code has every flag off.
 */
public enum VariantFlag {
  /** The run keeps the origins of objects; see {@link TrackedBuffer}. */
  ORIGINS,
  /** The device has {@code f64}, with {@code i64} to reach its bits. It may flush subnormals. */
  NATIVE_F64,
  /**
   * Its {@code f64} quotients and square roots are correctly rounded, which Vulkan does not ask.
   */
  EXACT_F64_DIVISION,
  /** Its {@code f64} is all that IEEE 754 asks, with subnormals and a fused {@code fma}. */
  IEEE_F64,
  /**
   * Its driver keeps a comparison of floats false for NaN, and does not assume that there is none.
   * Its {@code log2} and {@code exp2} have IEEE's special cases.
   */
  NAN_COMPARISONS,
  /** The device has {@code i64}. */
  NATIVE_I64,
  /** The device's own ballot may lose the votes past the first 32. */
  BALLOT_BY_OR,
  /** Items of the dispatch may share slots that in other dispatches are each item's own. */
  SHARED_SLOTS,
  /** Vertex and fragment entries report failures and prints; see {@link FailureBuffer}. */
  CHECKED_DRAWS,
  /** The parameters of draws are push constants. Their binding stays in the layout, unread. */
  PUSHED_PARAMS,
  /** The {@link Schedule} in which a workgroup takes a tile of items, for a large dispatch. */
  LARGE_TILES,
  /** The same with smaller tiles. */
  SMALL_TILES,
  /** Each invocation takes a block of items, with nothing in workgroup memory. */
  BLOCKS,
  /** Neighbouring invocations share the loop in which an item walks a row. */
  SPLIT_ROWS,
  /** Several invocations share each item's loop, so that few items fill a GPU. */
  SPLIT_LOOPS,
  /** Workgroup arrays are vectors, of which the device can store one component alone. */
  MERGED_LOADS,
  /** Some parameters are constants; see {@link Placeholders}. */
  SPECIALISED
}
