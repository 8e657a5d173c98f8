package dev.shadegrown.runtime.image;

import java.awt.image.BufferedImage;
import java.awt.image.WritableRaster;
import java.io.IOException;
import javax.imageio.ImageReader;

/** Applies the transparent value of 1-, 2- and 4-bit grey, which the JDK seeks among 8-bit ones. */
final class Png {
  private Png() {}

  static BufferedImage read(ImageReader reader) throws IOException {
    BufferedImage image = reader.read(0);
    WritableRaster pixels = image.getRaster();
    if (pixels.getNumBands() == 2) {
      var metadata = new Metadata(reader.getImageMetadata(0));
      int bits = metadata.number("IHDR", "bitDepth");
      if (bits < 8) {
        int transparent = metadata.number("tRNS_Grayscale", "gray") * 255 / ((1 << bits) - 1);
        for (int y = 0; y < image.getHeight(); y++) {
          for (int x = 0; x < image.getWidth(); x++) {
            pixels.setSample(x, y, 1, pixels.getSample(x, y, 0) == transparent ? 0 : 255);
          }
        }
      }
    }
    return image;
  }
}
