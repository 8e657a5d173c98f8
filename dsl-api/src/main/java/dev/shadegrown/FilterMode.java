package dev.shadegrown;

/** How a sampler picks between texels, or between mip levels. */
public enum FilterMode {
  /** Takes the nearest. */
  NEAREST,
  /** Blends the neighbours. */
  LINEAR
}
