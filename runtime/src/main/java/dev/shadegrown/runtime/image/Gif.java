package dev.shadegrown.runtime.image;

import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.IOException;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;

/** Puts a GIF's first frame in its place on the canvas, whose rest is transparent. */
final class Gif {
  private static final int INTERLACED = 0x40;

  private Gif() {}

  static BufferedImage read(ImageReader reader, byte[] file) throws IOException {
    var screen = new Metadata(reader.getStreamMetadata());
    var place = new Metadata(reader.getImageMetadata(0));
    BufferedImage frame = frame(reader, file, place);
    int left = place.number("ImageDescriptor", "imageLeftPosition");
    int top = place.number("ImageDescriptor", "imageTopPosition");
    // As in a browser, a canvas that is too small grows.
    int width =
        Math.max(
            left + frame.getWidth(),
            screen.number("LogicalScreenDescriptor", "logicalScreenWidth"));
    int height =
        Math.max(
            top + frame.getHeight(),
            screen.number("LogicalScreenDescriptor", "logicalScreenHeight"));
    if (width == frame.getWidth() && height == frame.getHeight()) {
      return frame;
    }
    ImageDecoder.checkSize(width, height);
    var canvas = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
    int[] row = new int[frame.getWidth()];
    for (int y = 0; y < frame.getHeight(); y++) {
      frame.getRGB(0, y, row.length, 1, row, 0, row.length);
      canvas.setRGB(left, top + y, row.length, 1, row, 0, row.length);
    }
    return canvas;
  }

  /** The JDK loses rows of an interlaced frame that is too low for all four passes. */
  private static BufferedImage frame(ImageReader reader, byte[] file, Metadata place)
      throws IOException {
    int height = reader.getHeight(0);
    if (height > 4 || !place.text("ImageDescriptor", "interlaceFlag").equalsIgnoreCase("true")) {
      return reader.read(0);
    }
    // The flags end the frame's descriptor, which only its palette has followed so far.
    int flags =
        (int) ((ImageInputStream) reader.getInput()).getStreamPosition()
            - 1
            - 3 * place.count("ColorTableEntry");
    byte[] sequential = file.clone();
    sequential[flags] &= (byte) ~INTERLACED;
    reader.setInput(new ByteArrayImageInputStream(sequential));
    BufferedImage frame = reader.read(0);
    if (height > 2) {
      // The passes store row 2 before row 1.
      Raster stored = frame.getData();
      frame
          .getRaster()
          .setDataElements(0, 1, stored.createChild(0, 2, frame.getWidth(), 1, 0, 0, null));
      frame
          .getRaster()
          .setDataElements(0, 2, stored.createChild(0, 1, frame.getWidth(), 1, 0, 0, null));
    }
    return frame;
  }
}
