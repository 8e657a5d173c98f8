package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.runtime.image.ImageFiles;
import dev.shadegrown.runtime.resource.Arguments;
import dev.shadegrown.runtime.resource.TextureMemory;
import dev.shadegrown.runtime.resource.TextureView;
import dev.shadegrown.runtime.transfer.Transfers;
import java.awt.image.BufferedImage;
import java.nio.file.Path;

/**
 * Creates zeroed textures of one format: {@code gpu.textures(format).mipmapped().ofCube(256)}.
 *
 * @param <F> the format's type
 */
public final class TextureBuilder<F> {
  private static final int ALL_LEVELS = -1;

  private final Transfers transfers;
  private final GpuFormat<F> format;
  private final int levels;

  TextureBuilder(Transfers transfers, GpuFormat<F> format, int levels) {
    this.transfers = transfers;
    this.format = requireNonNull(format, "format");
    this.levels = levels;
  }

  /** Returns a builder of textures with every mip level, down to one texel. */
  public TextureBuilder<F> mipmapped() {
    return new TextureBuilder<>(transfers, format, ALL_LEVELS);
  }

  /** Returns a builder of textures with this many mip levels. */
  public TextureBuilder<F> mipLevels(int count) {
    return new TextureBuilder<>(
        transfers, format, Arguments.notNegative(count, "the number of mip levels"));
  }

  /** Creates a row of texels. */
  public GpuTexture1D<F> of1D(int width) {
    return (GpuTexture1D<F>) create(TextureDim.D1, width, 1, 1, 1);
  }

  /** Creates a picture. */
  public GpuTexture2D<F> of2D(int width, int height) {
    return (GpuTexture2D<F>) create(TextureDim.D2, width, height, 1, 1);
  }

  /** Creates a picture from an image, and generates its other mip levels. */
  public GpuTexture2D<F> of(BufferedImage image) {
    GpuTexture2D<F> texture = of2D(image.getWidth(), image.getHeight());
    try {
      texture.write(image);
      if (texture.mipLevels() > 1) {
        texture.generateMipmaps();
      }
    } catch (RuntimeException refused) {
      texture.close();
      throw refused;
    }
    return texture;
  }

  /**
   * Creates a picture from an image file, and generates its other mip levels.
   *
   * @throws java.io.UncheckedIOException if it cannot be read
   */
  public GpuTexture2D<F> of(Path file) {
    return of(ImageFiles.read(file));
  }

  /** Creates a stack of pictures. */
  public GpuTexture2DArray<F> of2DArray(int width, int height, int layers) {
    return (GpuTexture2DArray<F>) create(TextureDim.D2_ARRAY, width, height, layers, 1);
  }

  /** Creates the six square faces of a cube. */
  public GpuTextureCube<F> ofCube(int size) {
    return (GpuTextureCube<F>) create(TextureDim.CUBE, size, size, 6, 1);
  }

  /** Creates a stack of cubes. */
  public GpuTextureCubeArray<F> ofCubeArray(int size, int cubes) {
    return (GpuTextureCubeArray<F>)
        create(TextureDim.CUBE_ARRAY, size, size, Math.multiplyExact(6, cubes), 1);
  }

  /** Creates a volume. */
  public GpuTexture3D<F> of3D(int width, int height, int depth) {
    return (GpuTexture3D<F>) create(TextureDim.D3, width, height, depth, 1);
  }

  /** Creates a render target with several samples in a pixel; every device can do 4. */
  public GpuMultisampledTexture2D<F> multisampled(int width, int height, int samples) {
    if (samples < 2 || samples > 16 || Integer.bitCount(samples) != 1) {
      throw new IllegalArgumentException(
          "a multisampled texture has 2, 4, 8 or 16 samples, not " + samples);
    }
    return (GpuMultisampledTexture2D<F>) create(TextureDim.D2_MS, width, height, 1, samples);
  }

  private GpuTexture<F> create(
      TextureDim dimension, int width, int height, int depth, int samples) {
    int most = new TextureMemory.Shape(dimension, width, height, depth, 1, samples).mostLevels();
    var shape =
        new TextureMemory.Shape(
            dimension, width, height, depth, levels == ALL_LEVELS ? most : levels, samples);
    try (var _ = transfers.device.lock()) {
      transfers.device.makeRoom();
      return GpuTexture.of(format, TextureView.create(transfers, format.info, shape));
    }
  }
}
