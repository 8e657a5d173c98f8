package dev.shadegrown.runtime;

/**
 * A row of texels.
 *
 * @param <F> the format's type
 */
public final class GpuTexture1D<F> extends GpuTexture<F> {
  GpuTexture1D(TextureMemory memory, TextureMemory.Range range) {
    super(memory, range);
  }
}
