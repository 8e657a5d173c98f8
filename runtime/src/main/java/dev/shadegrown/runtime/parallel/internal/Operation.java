package dev.shadegrown.runtime.parallel.internal;

/** The built-in operators. */
public enum Operation {
  SUM,
  /** A sum that starts from its first element and not from 0, so that a sum of -0 is -0. */
  SUM_FROM_FIRST,
  MIN,
  MAX
}
