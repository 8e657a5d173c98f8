package dev.shadegrown;

import dev.shadegrown.internal.Channels;
import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;

/** The only code that needs {@code java.desktop}, so that it is loaded only for images. */
final class Images {
  private Images() {}

  static Texels read(BufferedImage image) {
    int width = image.getWidth();
    Texels texels =
        new Texels(Texels.Shape.D2, TextureFormat.RGBA8_UNORM, width, image.getHeight(), 1);
    ByteBuffer bytes = texels.bytes(0);
    // getRGB takes grey for linear light and brightens it, though files hold it encoded.
    boolean grey = image.getColorModel().getColorSpace().getNumComponents() == 1;
    int greyBits = image.getColorModel().getComponentSize(0);
    int[] row = new int[width];
    for (int y = 0; y < image.getHeight(); y++) {
      image.getRGB(0, y, width, 1, row, 0, width);
      for (int x = 0; x < width; x++) {
        int argb = row[x];
        if (grey) {
          int level =
              Channels.toUnorm(
                  Channels.fromUnorm(image.getRaster().getSample(x, y, 0), greyBits), 8);
          argb = (argb & 0xFF000000) | level * 0x010101;
        }
        bytes.putInt(Integer.reverseBytes(Integer.rotateLeft(argb, 8)));
      }
    }
    return texels;
  }

  static BufferedImage write(Texels texels) {
    texels.expect(Vec4.class);
    int width = texels.width(0);
    BufferedImage image = new BufferedImage(width, texels.height(0), BufferedImage.TYPE_INT_ARGB);
    boolean srgb = texels.format.isSrgb();
    int[] row = new int[width];
    for (int y = 0; y < image.getHeight(); y++) {
      for (int x = 0; x < width; x++) {
        Vec4 colour = texels.load(x, y, 0, 0);
        if (texels.format.channels() == 1) {
          colour = colour.xxxw();
        } else if (srgb) {
          colour =
              new Vec4(
                  Channels.toSrgb(colour.x()),
                  Channels.toSrgb(colour.y()),
                  Channels.toSrgb(colour.z()),
                  colour.w());
        }
        row[x] = Builtins.pack4x8unorm(colour.zyxw());
      }
      image.setRGB(0, y, width, 1, row, 0, width);
    }
    return image;
  }
}
