package dev.shadegrown.runtime.resource;

import dev.shadegrown.TextureFormat;
import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.image.ImageFiles;
import dev.shadegrown.runtime.image.Ktx2;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a texture is filled from: an image, or a KTX2 file. */
public interface TextureSource {
  /** What messages call it. */
  String name();

  /** Its size, and the mip levels that it has. */
  TextureMemory.Shape shape();

  /** The format that suits it best. */
  FormatInfo format();

  /** Whether it asks for the mip levels that it lacks. */
  boolean wantsMipmaps();

  /** Fills a view of one mip level, which has this shape. */
  void upload(int level, TextureView target);

  static TextureSource of(String name, BufferedImage image) {
    return new Image(name, image);
  }

  /**
   * Decodes a file.
   *
   * @param wanted the texture's format, or null to pick one that the device has
   */
  static TextureSource decode(
      String name, byte[] file, @Nullable FormatInfo wanted, Set<Feature> features) {
    try {
      return Ktx2.is(file)
          ? new KtxSource(name, new Ktx2(file), wanted, features)
          : of(name, ImageFiles.decode(file));
    } catch (IOException e) {
      throw ImageFiles.unreadable(name, e);
    }
  }

  /** One picture. */
  record Image(String name, BufferedImage image) implements TextureSource {
    @Override
    public TextureMemory.Shape shape() {
      return new TextureMemory.Shape(TextureDim.D2, image.getWidth(), image.getHeight(), 1, 1, 1);
    }

    @Override
    public FormatInfo format() {
      int samples = image.getRaster().getTransferType();
      boolean floats = samples == DataBuffer.TYPE_FLOAT || samples == DataBuffer.TYPE_DOUBLE;
      return FormatInfo.of(floats ? TextureFormat.RGBA16_FLOAT : TextureFormat.RGBA8_UNORM);
    }

    @Override
    public boolean wantsMipmaps() {
      return false;
    }

    @Override
    public void upload(int level, TextureView target) {
      TextureImages.write(image, target);
    }
  }
}
