package dev.shadegrown.runtime;

import dev.shadegrown.Texture;
import dev.shadegrown.Texture2D;
import dev.shadegrown.TextureFormat;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import javax.imageio.ImageIO;

/** Converts between textures, images and image files. */
final class Pictures {
  private Pictures() {}

  static BufferedImage load(Path file) {
    try {
      return ImageDecoder.decode(Files.readAllBytes(file));
    } catch (IOException e) {
      // The message of one of those is only the file's name.
      Object reason =
          e instanceof FileSystemException ? e.getClass().getSimpleName() : e.getMessage();
      throw new UncheckedIOException("cannot read " + file + ": " + reason, e);
    }
  }

  static void save(BufferedImage image, Path file) {
    String name = String.valueOf(file.getFileName());
    String kind = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    try {
      // Encoded first, so that a kind which cannot be written leaves the file alone.
      var bytes = new ByteArrayOutputStream();
      if (!ImageIO.write(image, kind, bytes) && !ImageIO.write(opaque(image), kind, bytes)) {
        throw new IllegalArgumentException(
            "cannot tell what kind of image " + name + " is; end it in .png or .jpg");
      }
      Files.createDirectories(file.toAbsolutePath().getParent());
      Files.write(file, bytes.toByteArray());
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write " + file + ": " + e, e);
    }
  }

  /** An image's bytes in the format of a texture of its size. */
  static MemorySegment texels(BufferedImage image, GpuTexture2D<?> texture) {
    if (image.getWidth() != texture.width() || image.getHeight() != texture.height()) {
      throw new IllegalArgumentException(
          "an image of "
              + image.getWidth()
              + " x "
              + image.getHeight()
              + " does not fit "
              + texture);
    }
    TextureFormat format = TexelValues.plain(texture, false);
    Texture rgba = Texture2D.fromImage(image);
    if (isRgba8(format) || isBgra8(format)) {
      ByteBuffer bytes = rgba.bytes(0);
      for (int i = 0; isBgra8(format) && i < bytes.limit(); i += 4) {
        bytes.putInt(i, swapRedAndBlue(bytes.getInt(i)));
      }
      return MemorySegment.ofBuffer(bytes);
    }
    float[] all = rgba.toFloats();
    float[] channels = new float[all.length / 4 * format.channels()];
    for (int i = 0; i < channels.length; i++) {
      channels[i] = all[i / format.channels() * 4 + i % format.channels()];
    }
    return TexelValues.encode(texture, channels);
  }

  static BufferedImage image(GpuTexture2D<?> texture) {
    TextureFormat format = TexelValues.plain(texture, false);
    if (!isRgba8(format) && !isBgra8(format)) {
      return TexelValues.onJvm(texture).toImage();
    }
    var image = new BufferedImage(texture.width(), texture.height(), BufferedImage.TYPE_INT_ARGB);
    int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
    ByteBuffer.wrap(texture.read()).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(pixels);
    if (isRgba8(format)) {
      for (int i = 0; i < pixels.length; i++) {
        pixels[i] = swapRedAndBlue(pixels[i]);
      }
    }
    return image;
  }

  private static int swapRedAndBlue(int pixel) {
    return (pixel & 0xFF00FF00) | Integer.rotateLeft(pixel & 0x00FF00FF, 16);
  }

  private static boolean isRgba8(TextureFormat format) {
    return format == TextureFormat.RGBA8_UNORM || format == TextureFormat.RGBA8_UNORM_SRGB;
  }

  private static boolean isBgra8(TextureFormat format) {
    return format == TextureFormat.BGRA8_UNORM || format == TextureFormat.BGRA8_UNORM_SRGB;
  }

  /** The image on black, for files that have no alpha. */
  private static BufferedImage opaque(BufferedImage image) {
    var flat = new BufferedImage(image.getWidth(), image.getHeight(), BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = flat.createGraphics();
    graphics.drawImage(image, 0, 0, Color.BLACK, null);
    graphics.dispose();
    return flat;
  }
}
