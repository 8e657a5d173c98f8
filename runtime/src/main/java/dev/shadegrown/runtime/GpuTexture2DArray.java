package dev.shadegrown.runtime;

import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.runtime.resource.TextureView;

/**
 * A stack of pictures of one size.
 *
 * @param <F> the format's type
 */
public final class GpuTexture2DArray<F> extends GpuTexture<F> {
  GpuTexture2DArray(GpuFormat<F> format, TextureView view) {
    super(format, view);
  }

  @Override
  public GpuTexture2DArray<F> level(int level) {
    return levels(level, 1);
  }

  @Override
  public GpuTexture2DArray<F> levels(int first, int count) {
    return (GpuTexture2DArray<F>) super.levels(first, count);
  }

  /** Returns the view of one layer. */
  public GpuTexture2D<F> layer(int index) {
    return (GpuTexture2D<F>) layers(TextureDim.D2, index, 1);
  }

  /** Returns the view of {@code count} layers, starting at {@code first}. */
  public GpuTexture2DArray<F> layers(int first, int count) {
    return (GpuTexture2DArray<F>) layers(TextureDim.D2_ARRAY, first, count);
  }

  /** Returns the view of six square layers, starting at {@code first}, as a cube. */
  public GpuTextureCube<F> asCube(int first) {
    if (view.memory.shape.width() != view.memory.shape.height()) {
      throw new IllegalArgumentException("the faces of a cube are square, and this is " + this);
    }
    return (GpuTextureCube<F>) layers(TextureDim.CUBE, first, 6);
  }
}
