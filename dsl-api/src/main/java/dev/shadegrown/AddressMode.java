package dev.shadegrown;

/** What a sampler does with coordinates outside 0 to 1. */
public enum AddressMode {
  /** Takes the texel at the edge. */
  CLAMP_TO_EDGE,
  /** Tiles the texture. */
  REPEAT,
  /** Tiles the texture, flipping every other copy. */
  MIRROR_REPEAT
}
