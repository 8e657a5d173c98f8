package dev.shadegrown.runtime;

import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.runtime.resource.TextureView;
import java.util.Objects;

/**
 * A stack of cubes.
 *
 * @param <F> the format's type
 */
public final class GpuTextureCubeArray<F> extends GpuTexture<F> {
  GpuTextureCubeArray(GpuFormat<F> format, TextureView view) {
    super(format, view);
  }

  @Override
  public GpuTextureCubeArray<F> level(int level) {
    return levels(level, 1);
  }

  @Override
  public GpuTextureCubeArray<F> levels(int first, int count) {
    return (GpuTextureCubeArray<F>) super.levels(first, count);
  }

  /** Returns the view of one cube. */
  public GpuTextureCube<F> cube(int index) {
    return (GpuTextureCube<F>)
        layers(TextureDim.CUBE, 6 * Objects.checkIndex(index, view.range.layers() / 6), 6);
  }

  /** Returns the view of all its pictures as layers. */
  public GpuTexture2DArray<F> asArray() {
    return (GpuTexture2DArray<F>) layers(TextureDim.D2_ARRAY, 0, view.range.layers());
  }
}
