package dev.shadegrown.runtime.image;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.awt.image.BufferedImage;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.lang.reflect.Array;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;

/** The tags of a TIFF file or of EXIF data, and the kinds of TIFF that need more than a decoder. */
final class Tiff {
  private static final int WHITE_IS_ZERO = 0;
  private static final int BLACK_IS_ZERO = 1;
  private static final int RGB = 2;
  private static final int PALETTE = 3;
  private static final int INKS = 5;
  private static final int OLD_JPEG = 6;
  private static final int JPEG = 7;
  private static final int UNSIGNED = 1;
  private static final int SIGNED = 2;
  private static final int FLOAT = 3;
  private static final int UNDEFINED = 4;

  private final Directory tags;

  Tiff(byte[] bytes) throws IOException {
    try (var stream = new ByteArrayImageInputStream(bytes)) {
      tags = ((CompoundDirectory) new TIFFReader().read(stream)).getDirectory(0);
    }
  }

  /** A tag's first value. */
  int number(int tag, int absent) {
    Entry entry = tags.getEntryById(tag);
    Object value = entry == null ? absent : entry.getValue();
    return ((Number) (value.getClass().isArray() ? Array.get(value, 0) : value)).intValue();
  }

  static BufferedImage read(ImageReader reader, byte[] file) throws IOException {
    Tiff tiff = new Tiff(file);
    tiff.checkKind();
    if (tiff.number(TIFF.TAG_SAMPLE_FORMAT, UNSIGNED) == FLOAT) {
      // Read as an image, floats are clamped to 0 to 1.
      var model = reader.getRawImageType(0).getColorModel();
      return new BufferedImage(
          model, (WritableRaster) reader.readRaster(0, null), model.isAlphaPremultiplied(), null);
    }
    int compression = tiff.number(TIFF.TAG_COMPRESSION, 1);
    if ((compression == JPEG || compression == OLD_JPEG)
        && reader.getRawImageType(0).getNumBands() == 3) {
      // The JPEG decoder would convert the values into the colour space of the file's profile.
      ImageReadParam srgb = reader.getDefaultReadParam();
      srgb.setDestination(
          new BufferedImage(reader.getWidth(0), reader.getHeight(0), BufferedImage.TYPE_3BYTE_BGR));
      return reader.read(0, srgb);
    }
    return ImageDecoder.stored(reader);
  }

  /** Refuses the kinds that the decoder takes, but gets wrong. */
  private void checkKind() throws IOException {
    int format = number(TIFF.TAG_SAMPLE_FORMAT, UNSIGNED);
    int bits = number(TIFF.TAG_BITS_PER_SAMPLE, 1);
    int colour = number(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, RGB);
    int samples = number(TIFF.TAG_SAMPLES_PER_PIXEL, 1);
    boolean unsigned = format == UNSIGNED || format == UNDEFINED;
    boolean greyOrRgb = colour == BLACK_IS_ZERO || colour == RGB;
    boolean extra =
        samples > (colour == INKS ? 4 : colour < RGB || colour == PALETTE ? 1 : 3)
            && tags.getEntryById(TIFF.TAG_PHOTOMETRIC_INTERPRETATION) != null;
    boolean wholeWords = bits >= 8 && Integer.bitCount(bits) == 1;
    boolean tiled = tags.getEntryById(TIFF.TAG_TILE_WIDTH) != null;
    boolean planar = number(TIFF.TAG_PLANAR_CONFIGURATION, 1) != 1;
    refuseIf(format > UNDEFINED, "complex numbers");
    refuseIf(format == SIGNED && bits != 16, "signed " + bits + "-bit integers");
    refuseIf(!unsigned && !greyOrRgb, "signed or float samples that are neither grey nor RGB");
    refuseIf(
        bits < 8 && (samples > 1 || Integer.bitCount(bits) != 1),
        samples + " x " + bits + " bits a pixel");
    refuseIf(
        bits > 8 && !wholeWords && (tiled || !greyOrRgb),
        bits + "-bit samples in tiles, or that are neither grey nor RGB");
    refuseIf(extra && (!wholeWords || bits > 32), "an extra channel of " + bits + " bits");
    refuseIf(
        extra && (colour == WHITE_IS_ZERO || colour > INKS),
        "an extra channel beside inverted grey, YCbCr or Lab");
    refuseIf(colour > INKS && bits > (planar ? 8 : 16), bits + "-bit YCbCr or Lab");
  }

  private static void refuseIf(boolean condition, String kind) throws IOException {
    if (condition) {
      throw new IOException(
          "a TIFF with "
              + kind
              + " is not supported; save it as grey or RGB, with 8 or 16 bits or 32-bit floats");
    }
  }
}
