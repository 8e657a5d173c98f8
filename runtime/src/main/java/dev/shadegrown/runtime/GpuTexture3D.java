package dev.shadegrown.runtime;

/**
 * A volume of texels.
 *
 * @param <F> the format's type
 */
public final class GpuTexture3D<F> extends GpuTexture<F> {
  GpuTexture3D(TextureMemory memory, TextureMemory.Range range) {
    super(memory, range);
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
