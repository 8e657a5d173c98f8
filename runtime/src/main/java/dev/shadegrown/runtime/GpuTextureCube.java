package dev.shadegrown.runtime;

import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.runtime.resource.TextureView;

/**
 * The faces of a cube, in the order +x, -x, +y, -y, +z, -z.
 *
 * @param <F> the format's type
 */
public final class GpuTextureCube<F> extends GpuTexture<F> {
  GpuTextureCube(GpuFormat<F> format, TextureView view) {
    super(format, view);
  }

  @Override
  public GpuTextureCube<F> level(int level) {
    return levels(level, 1);
  }

  @Override
  public GpuTextureCube<F> levels(int first, int count) {
    return (GpuTextureCube<F>) super.levels(first, count);
  }

  /** Returns the view of one face. */
  public GpuTexture2D<F> face(int face) {
    return (GpuTexture2D<F>) layers(TextureDim.D2, face, 1);
  }

  /** Returns the view of all its pictures as layers. */
  public GpuTexture2DArray<F> asArray() {
    return (GpuTexture2DArray<F>) layers(TextureDim.D2_ARRAY, 0, view.range.layers());
  }
}
