package dev.shadegrown.runtime;

import java.awt.image.BufferedImage;
import java.awt.image.WritableRaster;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The EXIF tag by which a camera says how it was held. {@code ImageIO} ignores it. */
final class Orientation {
  private static final int UPRIGHT = 1;
  private static final short TAG = 0x0112;
  private static final short JPEG_START = (short) 0xFFD8;
  private static final short JPEG_EXIF = (short) 0xFFE1;
  private static final short JPEG_PIXELS = (short) 0xFFDA;
  private static final int PNG_START = 0x89504E47;
  private static final int PNG_EXIF = 0x65584966;
  private static final int EXIF = 0x45786966;

  private Orientation() {}

  /** Turns and mirrors the image that was decoded from a file's bytes, as the file asks. */
  static BufferedImage upright(BufferedImage image, byte[] file) {
    int orientation = of(ByteBuffer.wrap(file));
    if (orientation <= UPRIGHT || orientation > 8) {
      return image;
    }
    boolean transposed = orientation >= 5;
    boolean fromRight =
        orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    boolean fromBottom =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    int width = image.getWidth();
    int height = image.getHeight();
    WritableRaster turned =
        image
            .getRaster()
            .createCompatibleWritableRaster(
                transposed ? height : width, transposed ? width : height);
    Object pixel = null;
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        pixel =
            image
                .getRaster()
                .getDataElements(
                    fromRight ? width - 1 - x : x, fromBottom ? height - 1 - y : y, pixel);
        turned.setDataElements(transposed ? y : x, transposed ? x : y, pixel);
      }
    }
    return new BufferedImage(image.getColorModel(), turned, image.isAlphaPremultiplied(), null);
  }

  private static int of(ByteBuffer file) {
    try {
      if (file.getShort(0) == JPEG_START) {
        for (int at = 2; file.getShort(at) != JPEG_PIXELS; at += 2 + file.getChar(at + 2)) {
          if (file.getShort(at) == JPEG_EXIF && file.getInt(at + 4) == EXIF) {
            return inTiff(file.slice(at + 10, file.getChar(at + 2) - 8));
          }
        }
      } else if (file.getInt(0) == PNG_START) {
        for (int at = 8; at < file.limit() && file.getInt(at) >= 0; at += 12 + file.getInt(at)) {
          if (file.getInt(at + 4) == PNG_EXIF) {
            return inTiff(file.slice(at + 8, file.getInt(at)));
          }
        }
      }
      return UPRIGHT;
    } catch (IndexOutOfBoundsException damagedMetadata) {
      // The pixels were readable, and viewers show them as they are.
      return UPRIGHT;
    }
  }

  private static int inTiff(ByteBuffer tiff) {
    tiff.order(tiff.get(0) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    int directory = tiff.getInt(4);
    for (int i = 0; i < tiff.getChar(directory); i++) {
      int entry = directory + 2 + 12 * i;
      if (tiff.getShort(entry) == TAG) {
        return tiff.getChar(entry + 8);
      }
    }
    return UPRIGHT;
  }
}
