package dev.shadegrown.runtime;

import dev.shadegrown.runtime.resource.TextureView;

/**
 * A render target with several samples in each pixel. To read it, see {@link Attachment#resolveTo}.
 *
 * @param <F> the format's type
 */
public final class GpuMultisampledTexture2D<F> extends GpuTarget<F> {
  GpuMultisampledTexture2D(GpuFormat<F> format, TextureView view) {
    super(format, view);
  }

  /** Returns the number of samples in a pixel. */
  public int sampleCount() {
    return view.memory.shape.samples();
  }
}
