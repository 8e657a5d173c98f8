package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.runtime.image.ImageFiles;
import dev.shadegrown.runtime.resource.Arguments;
import dev.shadegrown.runtime.resource.FormatInfo;
import dev.shadegrown.runtime.resource.TextureMemory;
import dev.shadegrown.runtime.resource.TextureSource;
import dev.shadegrown.runtime.resource.TextureStack;
import dev.shadegrown.runtime.resource.TextureView;
import dev.shadegrown.runtime.transfer.Transfers;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Creates textures, zeroed or from images and files: {@code
 * gpu.textures(format).mipmapped().ofCube(256)}.
 *
 * <p>A texture from a KTX2 file has that file's mip levels, unless a number of them is asked for.
 * Those that a file or an image lacks are generated. A file that cannot be read gives an {@link
 * java.io.UncheckedIOException}.
 *
 * @param <F> the format's type
 */
public final class TextureBuilder<F> {
  private static final int ALL_LEVELS = -1;
  private static final int STORED_LEVELS = -2;

  private final Transfers transfers;

  /** Null for each file's own. */
  private final @Nullable GpuFormat<F> format;

  private final int levels;

  /** Null where a file decides. */
  private final @Nullable Boolean srgb;

  TextureBuilder(Transfers transfers, @Nullable GpuFormat<F> format) {
    this(transfers, format, STORED_LEVELS, null);
  }

  private TextureBuilder(
      Transfers transfers, @Nullable GpuFormat<F> format, int levels, @Nullable Boolean srgb) {
    this.srgb = srgb;
    this.transfers = transfers;
    this.format = format;
    this.levels = levels;
  }

  /** Returns a builder of textures with every mip level, down to one texel. */
  public TextureBuilder<F> mipmapped() {
    return new TextureBuilder<>(transfers, format, ALL_LEVELS, srgb);
  }

  /** Returns a builder of textures with this many mip levels. */
  public TextureBuilder<F> mipLevels(int count) {
    return new TextureBuilder<>(
        transfers, format, Arguments.notNegative(count, "the number of mip levels"), srgb);
  }

  /**
   * Returns a builder that takes each file's format in its sRGB form, as colours need, or not, as
   * normals and other data do. A format with one form, such as one of floats, stays as it is.
   *
   * @throws IllegalStateException unless it came from {@link Gpu#textures()}
   */
  public TextureBuilder<F> srgb(boolean on) {
    if (format != null) {
      throw new IllegalStateException(
          "this builder has the format "
              + format
              + "; name an sRGB one instead, or start from gpu.textures()");
    }
    return new TextureBuilder<>(transfers, null, levels, on);
  }

  /** Creates a row of texels. */
  public GpuTexture1D<F> of1D(int width) {
    return (GpuTexture1D<F>) create(TextureDim.D1, width, 1, 1, 1);
  }

  /** Creates a picture. */
  public GpuTexture2D<F> of2D(int width, int height) {
    return (GpuTexture2D<F>) create(TextureDim.D2, width, height, 1, 1);
  }

  /** Creates a picture from an image. */
  public GpuTexture2D<F> of(BufferedImage image) {
    return (GpuTexture2D<F>) load(TextureDim.D2, images(image));
  }

  /** Creates a picture from a file. */
  public GpuTexture2D<F> of(Path file) {
    return (GpuTexture2D<F>) load(TextureDim.D2, files(file));
  }

  /** Creates a picture from the bytes of a file, between the buffer's position and its limit. */
  public GpuTexture2D<F> decode(ByteBuffer file) {
    byte[] bytes = new byte[file.remaining()];
    file.get(file.position(), bytes);
    return (GpuTexture2D<F>) load(TextureDim.D2, List.of(source("the image in memory", bytes)));
  }

  /** Creates a stack of pictures from a file for each, or from a KTX2 file that has them all. */
  public GpuTexture2DArray<F> of2DArray(Path... files) {
    return (GpuTexture2DArray<F>) load(TextureDim.D2_ARRAY, files(files));
  }

  /**
   * Creates a cube from six files, for +x, -x, +y, -y, +z and -z, or from a KTX2 file of a cube.
   */
  public GpuTextureCube<F> ofCube(Path... files) {
    return (GpuTextureCube<F>) load(TextureDim.CUBE, files(files));
  }

  /** Creates a cube from six images, for +x, -x, +y, -y, +z and -z. */
  public GpuTextureCube<F> ofCube(BufferedImage... faces) {
    return (GpuTextureCube<F>) load(TextureDim.CUBE, images(faces));
  }

  /** Creates a stack of cubes from six files for each, or from a KTX2 file that has them all. */
  public GpuTextureCubeArray<F> ofCubeArray(Path... files) {
    return (GpuTextureCubeArray<F>) load(TextureDim.CUBE_ARRAY, files(files));
  }

  /** Creates a volume from a KTX2 file of one. */
  public GpuTexture3D<F> of3D(Path file) {
    return (GpuTexture3D<F>) load(TextureDim.D3, files(file));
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

  private static List<TextureSource> images(BufferedImage... images) {
    List<TextureSource> sources = new ArrayList<>();
    for (BufferedImage image : images) {
      sources.add(TextureSource.of("image " + sources.size(), requireNonNull(image, "image")));
    }
    return sources;
  }

  private List<TextureSource> files(Path... files) {
    List<TextureSource> sources = new ArrayList<>();
    for (Path file : files) {
      try {
        sources.add(source(file.toString(), Files.readAllBytes(file)));
      } catch (IOException e) {
        throw ImageFiles.unreadable(file, e);
      }
    }
    return sources;
  }

  private TextureSource source(String name, byte[] file) {
    return TextureSource.decode(
        name, file, format == null ? null : format.info, transfers.device.features);
  }

  private GpuTexture<F> load(TextureDim dimension, List<TextureSource> sources) {
    var stack = new TextureStack(dimension, sources);
    GpuFormat<F> chosen = format != null ? format : sampledAsFloats(sources.getFirst());
    TextureMemory.Shape stored = stack.shape;
    boolean all =
        levels == ALL_LEVELS || (levels == STORED_LEVELS && sources.getFirst().wantsMipmaps());
    int count =
        levels >= 0
            ? levels
            : all && chosen.info.canGenerateMipmaps(transfers.device.features)
                ? stored.mostLevels()
                : stored.levels();
    GpuTexture<F> texture = create(chosen, stored.withLevels(count));
    try {
      stack.upload(texture.view);
      if (count > stored.levels()) {
        texture.levels(stored.levels() - 1, count - stored.levels() + 1).generateMipmaps();
      }
    } catch (RuntimeException refused) {
      texture.close();
      throw refused;
    }
    return texture;
  }

  private GpuFormat<F> sampledAsFloats(TextureSource source) {
    if (source.format().isInteger()) {
      throw new IllegalArgumentException(
          source.name()
              + " holds the integers of "
              + source.format()
              + "; pass that format to gpu.textures");
    }
    return own(source.format());
  }

  @SuppressWarnings("unchecked") // A builder with no format is one of textures that give floats.
  private GpuFormat<F> own(FormatInfo stored) {
    return (GpuFormat<F>)
        GpuFormat.named((srgb == null ? stored : stored.withSrgb(srgb)).toString());
  }

  private GpuTexture<F> create(
      TextureDim dimension, int width, int height, int depth, int samples) {
    var shape = new TextureMemory.Shape(dimension, width, height, depth, 1, samples);
    return create(
        format != null ? format : own(GpuFormat.RGBA8_UNORM.info),
        levels == STORED_LEVELS
            ? shape
            : shape.withLevels(levels == ALL_LEVELS ? shape.mostLevels() : levels));
  }

  private GpuTexture<F> create(GpuFormat<F> chosen, TextureMemory.Shape shape) {
    try (var _ = transfers.device.lock()) {
      transfers.device.makeRoom();
      return GpuTexture.of(chosen, TextureView.create(transfers, chosen.info, shape));
    }
  }
}
