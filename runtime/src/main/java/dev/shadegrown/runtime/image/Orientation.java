package dev.shadegrown.runtime.image;

import com.twelvemonkeys.imageio.metadata.jpeg.JPEG;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegment;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegmentUtil;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.awt.image.BufferedImage;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The EXIF tag by which a camera says how it was held. {@code ImageIO} ignores it. */
final class Orientation {
  private static final int UPRIGHT = 1;
  private static final int PNG_START = 0x89504E47;
  private static final int PNG_EXIF = 0x65584966;

  private Orientation() {}

  /** Turns and mirrors the image that was decoded from a file's bytes, as the file asks. */
  static BufferedImage upright(BufferedImage image, byte[] file) {
    int orientation = of(file);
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

  private static int of(byte[] file) {
    try {
      byte[] exif = exif(file);
      return exif == null ? UPRIGHT : new Tiff(exif).number(TIFF.TAG_ORIENTATION, UPRIGHT);
    } catch (IOException | RuntimeException damagedMetadata) {
      // The pixels were readable, and viewers show them as they are.
      return UPRIGHT;
    }
  }

  /** The part of a file that is in TIFF's form and may hold the tag. */
  private static byte @Nullable [] exif(byte[] file) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(file);
    if (bytes.getChar(0) == JPEG.SOI) {
      try (var stream = new ByteArrayImageInputStream(file)) {
        for (JPEGSegment segment : JPEGSegmentUtil.readSegments(stream, JPEG.APP1, "Exif")) {
          byte[] padded = segment.data().readAllBytes();
          return Arrays.copyOfRange(padded, 1, padded.length);
        }
      }
    } else if (bytes.getInt(0) == PNG_START) {
      for (int at = 8; at < file.length && bytes.getInt(at) >= 0; at += 12 + bytes.getInt(at)) {
        if (bytes.getInt(at + 4) == PNG_EXIF) {
          byte[] chunk = new byte[Math.min(bytes.getInt(at), file.length)];
          bytes.get(at + 8, chunk);
          return chunk;
        }
      }
    }
    return file[0] == 'I' || file[0] == 'M' ? file : null;
  }
}
