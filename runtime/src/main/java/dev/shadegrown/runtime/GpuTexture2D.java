package dev.shadegrown.runtime;

import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.runtime.image.ImageFiles;
import dev.shadegrown.runtime.resource.TextureImages;
import dev.shadegrown.runtime.resource.TextureView;
import java.awt.image.BufferedImage;
import java.nio.file.Path;

/**
 * A picture. Images go in and out with their encoded values and straight alpha, unchanged; an sRGB
 * format makes shaders see those values as linear light.
 *
 * @param <F> the format's type
 */
public final class GpuTexture2D<F> extends GpuTarget<F> {
  GpuTexture2D(GpuFormat<F> format, TextureView view) {
    super(format, view);
  }

  @Override
  public GpuTexture2D<F> level(int level) {
    return levels(level, 1);
  }

  @Override
  public GpuTexture2D<F> levels(int first, int count) {
    return (GpuTexture2D<F>) super.levels(first, count);
  }

  /** Returns the view of all its pictures as layers. */
  public GpuTexture2DArray<F> asArray() {
    return (GpuTexture2DArray<F>) layers(TextureDim.D2_ARRAY, 0, view.range.layers());
  }

  /** Replaces the texels with an image of the same size. */
  public void write(BufferedImage image) {
    TextureImages.write(image, view);
  }

  /** Returns the texels as an 8-bit image. A format with one channel is grey. */
  public BufferedImage toImage() {
    return TextureImages.image(view);
  }

  /**
   * Writes the texels to an image file of the kind that its extension names, such as {@code .png}.
   *
   * @throws java.io.UncheckedIOException if it cannot be written
   */
  public void save(Path file) {
    ImageFiles.write(toImage(), file);
  }
}
