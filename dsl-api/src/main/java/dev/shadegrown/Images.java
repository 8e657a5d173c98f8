package dev.shadegrown;

import dev.shadegrown.internal.Channels;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.awt.image.Raster;
import java.nio.IntBuffer;
import java.util.Arrays;

/** The only code that needs {@code java.desktop}, so that it is loaded only for images. */
final class Images {
  private static final int OPAQUE = 0xFF000000;

  private Images() {}

  static Texels read(BufferedImage image) {
    int width = image.getWidth();
    Texels texels =
        new Texels(Texels.Shape.D2, TextureFormat.RGBA8_UNORM, width, image.getHeight(), 1);
    IntBuffer words = texels.bytes(0).asIntBuffer();
    int[] row = new int[width];
    for (int y = 0; y < image.getHeight(); y++) {
      readRow(image, y, row);
      for (int x = 0; x < width; x++) {
        row[x] = swapRedAndBlue(row[x]);
      }
      words.put(row);
    }
    return texels;
  }

  /** Reads ARGB. The types that image files load as skip {@code getRGB}, which is far slower. */
  private static void readRow(BufferedImage image, int y, int[] row) {
    Raster raster = image.getRaster();
    switch (image.getType()) {
      case BufferedImage.TYPE_INT_ARGB, BufferedImage.TYPE_INT_RGB -> {
        raster.getDataElements(0, y, row.length, 1, row);
        int opaque = image.getType() == BufferedImage.TYPE_INT_RGB ? OPAQUE : 0;
        for (int x = 0; x < row.length; x++) {
          row[x] |= opaque;
        }
      }
      case BufferedImage.TYPE_3BYTE_BGR, BufferedImage.TYPE_4BYTE_ABGR -> {
        byte[] rgba = (byte[]) raster.getDataElements(0, y, row.length, 1, null);
        int bands = raster.getNumBands();
        for (int x = 0, at = 0; x < row.length; x++, at += bands) {
          row[x] =
              (bands == 4 ? rgba[at + 3] << 24 : OPAQUE)
                  | (rgba[at] & 0xFF) << 16
                  | (rgba[at + 1] & 0xFF) << 8
                  | (rgba[at + 2] & 0xFF);
        }
      }
      default -> {
        image.getRGB(0, y, row.length, 1, row, 0, row.length);
        // getRGB takes grey for linear light and brightens it, though files hold it encoded.
        if (image.getColorModel().getColorSpace().getNumComponents() == 1) {
          int bits = image.getColorModel().getComponentSize(0);
          for (int x = 0; x < row.length; x++) {
            row[x] =
                (row[x] & OPAQUE)
                    | Channels.toUnorm(Channels.fromUnorm(raster.getSample(x, y, 0), bits), 8)
                        * 0x010101;
          }
        }
      }
    }
  }

  static BufferedImage write(Texels texels) {
    texels.expect(Vec4.class);
    int width = texels.width(0);
    BufferedImage image = new BufferedImage(width, texels.height(0), BufferedImage.TYPE_INT_ARGB);
    int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
    switch (texels.format) {
      case BGRA8_UNORM, BGRA8_UNORM_SRGB -> texels.bytes(0).asIntBuffer().get(pixels);
      case RGBA8_UNORM, RGBA8_UNORM_SRGB -> {
        IntBuffer words = texels.bytes(0).asIntBuffer();
        Arrays.setAll(pixels, i -> swapRedAndBlue(words.get(i)));
      }
      default ->
          Arrays.setAll(
              pixels,
              i -> {
                Vec4 colour = texels.load(i % width, i / width, 0, 0);
                return Builtins.pack4x8unorm(
                    texels.format.channels() == 1 ? colour.xxxw() : colour.zyxw());
              });
    }
    return image;
  }

  private static int swapRedAndBlue(int pixel) {
    return Integer.reverseBytes(Integer.rotateLeft(pixel, 8));
  }
}
