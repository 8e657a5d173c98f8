package dev.shadegrown;

/** What a shader may do with a storage buffer or a storage texture. */
public enum Access {
  /**
   * Whatever the entries do. In a {@link BindGroup}, buffers are read and storage textures written.
   */
  INFERRED,
  /** Only read. */
  READ,
  /** Only write. WGSL has this for storage textures; a buffer becomes {@code read_write}. */
  WRITE,
  /** Read and write. */
  READ_WRITE
}
