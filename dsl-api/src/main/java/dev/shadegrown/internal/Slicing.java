package dev.shadegrown.internal;

/**
 * What an entry does with a binding, where its items can run in slices: item {@code i} touches only
 * element {@code i} of some arrays, and never learns {@code i} or their lengths.
 */
public enum Slicing {
  /** Not one of those arrays. */
  WHOLE,
  READ,
  /** Every item sets its element, and none reads it. */
  OVERWRITTEN,
  UPDATED
}
