package dev.shadegrown.runtime;

/**
 * A render target with several samples in each pixel. To read it, see {@link Attachment#resolveTo}.
 *
 * @param <F> the format's type
 */
public final class GpuMultisampledTexture2D<F> extends GpuTarget<F> {
  GpuMultisampledTexture2D(TextureMemory memory, TextureMemory.Range range) {
    super(memory, range);
  }

  /** Returns the number of samples in a pixel. */
  public int sampleCount() {
    return memory.shape.samples();
  }
}
