package dev.shadegrown.runtime;

import dev.shadegrown.runtime.resource.TextureView;

/**
 * A row of texels.
 *
 * @param <F> the format's type
 */
public final class GpuTexture1D<F> extends GpuTexture<F> {
  GpuTexture1D(GpuFormat<F> format, TextureView view) {
    super(format, view);
  }
}
