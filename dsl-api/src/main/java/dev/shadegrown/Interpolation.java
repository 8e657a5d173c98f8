package dev.shadegrown;

/** How a vertex output is blended across a primitive. */
public enum Interpolation {
  /** With perspective correction. */
  PERSPECTIVE,
  /** Linearly on the screen. */
  LINEAR,
  /** Not at all: every fragment gets one vertex's value. */
  FLAT
}
