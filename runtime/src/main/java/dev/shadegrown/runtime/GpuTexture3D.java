package dev.shadegrown.runtime;

import dev.shadegrown.runtime.resource.TextureView;

/**
 * A volume of texels.
 *
 * @param <F> the format's type
 */
public final class GpuTexture3D<F> extends GpuTexture<F> {
  GpuTexture3D(GpuFormat<F> format, TextureView view) {
    super(format, view);
  }

  @Override
  public GpuTexture3D<F> level(int level) {
    return levels(level, 1);
  }

  @Override
  public GpuTexture3D<F> levels(int first, int count) {
    return (GpuTexture3D<F>) super.levels(first, count);
  }
}
