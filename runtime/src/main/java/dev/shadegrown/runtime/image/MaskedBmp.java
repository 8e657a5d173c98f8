package dev.shadegrown.runtime.image;

import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.WritableRaster;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Reads a BMP whose header gives each channel a bit mask. The JDK drops the alpha of some, cuts
 * channels to 8 bits, and refuses two of the headers.
 */
final class MaskedBmp {
  // Offsets in the file.
  private static final int PIXELS = 10;
  private static final int HEADER_SIZE = 14;
  private static final int WIDTH = 18;
  private static final int HEIGHT = 22;
  private static final int BITS = 28;
  private static final int COMPRESSION = 30;
  private static final int MASKS = 54;

  private static final int BITFIELDS = 3;
  private static final int ALPHA_BITFIELDS = 6;
  private static final int HEADER_WITH_ALPHA = 56;

  private MaskedBmp() {}

  static boolean is(byte[] file) {
    ByteBuffer bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
    return file.length > MASKS
        && bytes.getInt(HEADER_SIZE) >= MASKS - HEADER_SIZE
        && (bytes.getShort(BITS) == 16 || bytes.getShort(BITS) == 32)
        && (bytes.getInt(COMPRESSION) == BITFIELDS || bytes.getInt(COMPRESSION) == ALPHA_BITFIELDS);
  }

  static BufferedImage read(byte[] file) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
    int width = bytes.getInt(WIDTH);
    int height = Math.abs(bytes.getInt(HEIGHT));
    ImageDecoder.checkSize(width, height);
    int step = bytes.getShort(BITS) / 8;
    long stride = ((long) width * step + 3) & -4;
    int start = bytes.getInt(PIXELS);
    if (start + stride * (height - 1) + (long) width * step > file.length) {
      throw new EOFException();
    }
    boolean alpha =
        (bytes.getInt(HEADER_SIZE) >= HEADER_WITH_ALPHA
                || bytes.getInt(COMPRESSION) == ALPHA_BITFIELDS)
            && bytes.getInt(MASKS + 12) != 0;
    int[] masks = new int[alpha ? 4 : 3];
    bytes.position(MASKS).asIntBuffer().get(masks);
    var model =
        new ComponentColorModel(
            ColorSpace.getInstance(ColorSpace.CS_sRGB),
            alpha,
            false,
            Transparency.TRANSLUCENT,
            DataBuffer.TYPE_USHORT);
    WritableRaster raster = model.createCompatibleWritableRaster(width, height);
    int[] row = new int[width * masks.length];
    for (int y = 0; y < height; y++) {
      int at = (int) (start + stride * y);
      for (int x = 0; x < width; x++, at += step) {
        int pixel = step == 2 ? bytes.getChar(at) : bytes.getInt(at);
        for (int channel = 0; channel < masks.length; channel++) {
          row[x * masks.length + channel] = sixteenBits(pixel, masks[channel]);
        }
      }
      // Rows go upwards, unless the height is negative.
      raster.setPixels(0, bytes.getInt(HEIGHT) < 0 ? y : height - 1 - y, width, 1, row);
    }
    return new BufferedImage(model, raster, false, null);
  }

  private static int sixteenBits(int pixel, int mask) {
    long most = Integer.toUnsignedLong(mask);
    return mask == 0 ? 0 : (int) (((pixel & most) * 0xFFFF + most / 2) / most);
  }
}
