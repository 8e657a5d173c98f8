package dev.shadegrown.reflect;

/** A set of layout rules. A type has one byte layout under each. */
public enum Packing {
  /** Storage buffers, and vertex buffers by default: WGSL's natural rules, which are std430. */
  STORAGE,
  /** Uniform buffers: std140, which pads array elements, matrix columns and structs to 16 bytes. */
  UNIFORM,
  /** Vertex buffers that are {@code @Packed} or name a {@code @Format}: no padding for vectors. */
  VERTEX;

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
