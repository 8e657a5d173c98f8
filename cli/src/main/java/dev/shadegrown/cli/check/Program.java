package dev.shadegrown.cli.check;

/** A shader that leaves its results in one array of numbers. */
interface Program {
  Object out();

  /** Says what an element of the results was computed from. */
  default String describe(int index) {
    return getClass().getSimpleName() + ".out[" + index + "]";
  }
}
