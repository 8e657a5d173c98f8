package dev.shadegrown;

/** How the bits of one channel of a texel or a vertex attribute are read. */
public enum ChannelType {
  /** An unsigned integer that shaders see as a float from 0 to 1. */
  UNORM,
  /** A signed integer that shaders see as a float from -1 to 1. */
  SNORM,
  /** An unsigned integer. */
  UINT,
  /** A signed integer. */
  SINT,
  /** A float. */
  FLOAT
}
