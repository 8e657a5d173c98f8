package dev.shadegrown.internal;

import dev.shadegrown.TextureFormat;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.nio.ByteBuffer;

/** Builds an 8-bit image from rows of texels. Several threads may write, each its own rows. */
public final class ImageTarget {
  private final BufferedImage image;
  private final int[] pixels;
  private final int width;
  private final TextureFormat format;
  private final TexelCodec codec;

  public ImageTarget(int width, int height, TextureFormat format) {
    this.width = width;
    this.format = format;
    codec = new TexelCodec(format);
    image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
    pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
  }

  @SuppressWarnings("exports") // Only those who use images need java.desktop.
  public BufferedImage image() {
    return image;
  }

  /** Takes {@code count} rows, starting at {@code first}, which lie {@code stride} bytes apart. */
  public void write(int first, int count, ByteBuffer texels, int stride) {
    boolean words = PixelWords.holds(format);
    float[] values = new float[words ? 0 : width * format.channels()];
    for (int row = 0; row < count; row++) {
      int start = (first + row) * width;
      if (words) {
        TexelCodec.words(texels, row * stride, width).asIntBuffer().get(pixels, start, width);
        PixelWords.reorder(pixels, start, width, format);
      } else {
        codec.get(texels, row * stride, values, 0, width);
        pack(values, start);
      }
    }
  }

  /** One channel is grey. */
  private void pack(float[] values, int start) {
    int channels = format.channels();
    for (int x = 0, at = 0; x < width; x++, at += channels) {
      pixels[start + x] =
          channels == 1
              ? 0xFF000000 | Channels.toUnorm(values[at], 8) * 0x010101
              : PixelWords.argb(
                  values[at],
                  values[at + 1],
                  channels > 2 ? values[at + 2] : 0,
                  channels > 3 ? values[at + 3] : 1);
    }
  }
}
