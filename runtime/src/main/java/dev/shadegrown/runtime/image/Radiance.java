package dev.shadegrown.runtime.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.WritableRaster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a Radiance picture, whose pixels are three bytes and an exponent that they share. */
final class Radiance {
  private static final Pattern SIZE =
      Pattern.compile("([-+])([XY]) +(\\d{1,9}) +([-+])([XY]) +(\\d{1,9})");

  /** The bias of the exponent, and the eight bits of a mantissa. */
  private static final int EXPONENT_OFFSET = 136;

  private final DataInputStream in;

  private Radiance(byte[] file) {
    in = new DataInputStream(new ByteArrayInputStream(file));
  }

  static boolean is(byte[] file) {
    return file.length > 2 && file[0] == '#' && file[1] == '?';
  }

  static BufferedImage read(byte[] file) throws IOException {
    return new Radiance(file).read();
  }

  private BufferedImage read() throws IOException {
    for (String line = line(); !line.isEmpty(); line = line()) {
      if (line.startsWith("FORMAT=") && !line.endsWith("32-bit_rle_rgbe")) {
        throw new IOException(
            "a Radiance picture with " + line + " is not supported; save it as RGBE");
      }
    }
    Matcher size = SIZE.matcher(line());
    if (!size.matches() || size.group(2).equals(size.group(5))) {
      throw new IOException("its header is not followed by a size, such as -Y 512 +X 1024");
    }
    int lines = Integer.parseInt(size.group(3));
    int length = Integer.parseInt(size.group(6));
    boolean rows = size.group(2).equals("Y");
    int width = rows ? length : lines;
    int height = rows ? lines : length;
    ImageDecoder.checkSize(width, height);
    if (4L * width * height > Integer.MAX_VALUE) {
      throw new IOException(
          "it says that it is " + width + " x " + height + ", more floats than an image holds");
    }
    // Read first, so that a short file which claims to be huge takes little memory.
    List<byte[]> scanlines = new ArrayList<>();
    while (scanlines.size() < lines) {
      scanlines.add(scanline(length));
    }
    var model =
        new ComponentColorModel(
            ColorSpace.getInstance(ColorSpace.CS_LINEAR_RGB),
            false,
            false,
            Transparency.OPAQUE,
            DataBuffer.TYPE_FLOAT);
    WritableRaster raster = model.createCompatibleWritableRaster(width, height);
    float[] rgb = new float[3 * length];
    for (int i = 0; i < lines; i++) {
      toFloats(scanlines.get(i), isReversed(size, 4), rgb);
      int at = isReversed(size, 1) ? lines - 1 - i : i;
      raster.setDataElements(
          rows ? 0 : at, rows ? at : 0, rows ? length : 1, rows ? 1 : length, rgb);
    }
    return new BufferedImage(model, raster, false, null);
  }

  /** Radiance's y points up, so its usual order is -Y and +X. */
  private static boolean isReversed(Matcher size, int group) {
    return size.group(group).equals("+") == size.group(group + 1).equals("Y");
  }

  private static void toFloats(byte[] rgbe, boolean reversed, float[] rgb) {
    int length = rgbe.length / 4;
    for (int i = 0; i < length; i++) {
      int exponent = rgbe[4 * i + 3] & 0xFF;
      float scale = exponent == 0 ? 0 : Math.scalb(1f, exponent - EXPONENT_OFFSET);
      for (int channel = 0; channel < 3; channel++) {
        rgb[3 * (reversed ? length - 1 - i : i) + channel] = (rgbe[4 * i + channel] & 0xFF) * scale;
      }
    }
  }

  private String line() throws IOException {
    var line = new ByteArrayOutputStream();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new IOException("its header is cut short");
      }
      line.write(next);
    }
    return line.toString(ISO_8859_1).strip();
  }

  private byte[] scanline(int length) throws IOException {
    if (in.available() < 4) {
      throw new EOFException();
    }
    byte[] rgbe = new byte[4 * length];
    in.readFully(rgbe, 0, 4);
    if (length < 8 || length > Short.MAX_VALUE || rgbe[0] != 2 || rgbe[1] != 2 || rgbe[2] < 0) {
      readPixels(rgbe);
    } else if ((rgbe[2] << 8 | (rgbe[3] & 0xFF)) == length) {
      for (int channel = 0; channel < 4; channel++) {
        readRuns(rgbe, channel);
      }
    } else {
      throw damaged();
    }
    return rgbe;
  }

  /** One channel, as runs of one byte and stretches of different ones. */
  private void readRuns(byte[] rgbe, int channel) throws IOException {
    for (int at = channel; at < rgbe.length; ) {
      int code = in.readUnsignedByte();
      int count = code > 128 ? code - 128 : code;
      if (count == 0 || at + 4 * (count - 1) >= rgbe.length) {
        throw damaged();
      }
      byte repeated = code > 128 ? in.readByte() : 0;
      for (; count > 0; count--, at += 4) {
        rgbe[at] = code > 128 ? repeated : in.readByte();
      }
    }
  }

  /** Whole pixels after the first, where the mantissas 1, 1, 1 repeat the last one. */
  private void readPixels(byte[] rgbe) throws IOException {
    int shift = 0;
    for (int at = 4; at < rgbe.length; ) {
      in.readFully(rgbe, at, 4);
      if (rgbe[at] != 1 || rgbe[at + 1] != 1 || rgbe[at + 2] != 1) {
        at += 4;
        shift = 0;
        continue;
      }
      long count = (rgbe[at + 3] & 0xFFL) << shift;
      if (shift > 24 || at + 4 * count > rgbe.length) {
        throw damaged();
      }
      for (; count > 0; count--, at += 4) {
        System.arraycopy(rgbe, at - 4, rgbe, at, 4);
      }
      shift += 8;
    }
  }

  private static IOException damaged() {
    return new IOException("it is damaged: a row's runs do not add up to its length");
  }
}
