package dev.shadegrown;

/** Where an interpolated value is taken. */
public enum Sampling {
  /** {@link #CENTER}, or {@link #FIRST} for a flat value. */
  DEFAULT,
  /** At the centre of the pixel. */
  CENTER,
  /** At a point inside all covered samples. */
  CENTROID,
  /** At each sample, for which the entry then runs. */
  SAMPLE,
  /** At the first vertex; for flat values. */
  FIRST,
  /** At the first or the last vertex, as the device likes; for flat values. */
  EITHER
}
