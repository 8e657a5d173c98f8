package dev.shadegrown.runtime;

import java.awt.color.CMMException;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;

/**
 * Decodes an image file as a viewer shows it, which takes a little more than {@code ImageIO.read}.
 */
final class ImageDecoder {
  private ImageDecoder() {}

  static BufferedImage decode(byte[] file) throws IOException {
    try (var stream = new MemoryCacheImageInputStream(new ByteArrayInputStream(file))) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(stream);
      if (!readers.hasNext()) {
        throw new IOException("it is no PNG, JPEG, GIF, BMP or TIFF image");
      }
      ImageReader reader = readers.next();
      List<String> warnings = new ArrayList<>();
      try {
        reader.setInput(stream, true, true);
        reader.addIIOReadWarningListener((_, warning) -> warnings.add(warning));
        BufferedImage image = reader.read(0);
        // The JPEG reader would fill what is missing with grey.
        if (warnings.stream().anyMatch(warning -> warning.contains("premature end of data"))) {
          throw new IOException("its pixels are cut short");
        }
        return Orientation.upright(withoutInks(image), file);
      } catch (IllegalArgumentException | IndexOutOfBoundsException | CMMException e) {
        throw new IOException("it is damaged (" + e.getMessage() + ")", e);
      } finally {
        reader.dispose();
      }
    }
  }

  /** The JDK takes CMYK that has no profile for linear light, and so makes it far too pale. */
  private static BufferedImage withoutInks(BufferedImage image) {
    ColorSpace space = image.getColorModel().getColorSpace();
    if (space.getType() != ColorSpace.TYPE_CMYK
        || space instanceof ICC_ColorSpace
        || image.getColorModel().getPixelSize() != 32) {
      return image;
    }
    var rgb = new BufferedImage(image.getWidth(), image.getHeight(), BufferedImage.TYPE_INT_RGB);
    int[] ink = new int[4];
    for (int y = 0; y < image.getHeight(); y++) {
      for (int x = 0; x < image.getWidth(); x++) {
        image.getRaster().getPixel(x, y, ink);
        for (int channel = 0; channel < 3; channel++) {
          ink[channel] = ((255 - ink[channel]) * (255 - ink[3]) + 127) / 255;
        }
        rgb.getRaster().setPixel(x, y, ink);
      }
    }
    return rgb;
  }
}
