package dev.shadegrown.internal;

import dev.shadegrown.TextureFormat;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.PixelInterleavedSampleModel;
import java.awt.image.Raster;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Turns the rows of an image into texels. Common images skip {@code getRGB}, which is far slower,
 * keeps only 8 bits, and brightens grey by taking it for linear light. Several threads may read.
 */
public final class ImageSource {
  private static final int OPAQUE = 0xFF000000;
  private static final float GREATEST_16_BITS = 65504;
  private static final float GREATEST_10_BITS = 64512;

  private final BufferedImage image;
  private final Raster raster;
  private final ColorModel model;
  private final int width;
  private final TextureFormat format;
  private final TexelCodec codec;
  private final boolean grey;

  /** Whether each sample is one channel. Whatever its colour profile, it goes in unchanged. */
  private final boolean plain;

  /** Whether samples are read one by one, as floats. */
  private final boolean deep;

  /** The colour of each value that a pixel can have, where that beats asking for each pixel's. */
  private final int[] palette;

  @SuppressWarnings("exports") // Only those who use images need java.desktop.
  public ImageSource(BufferedImage image, TextureFormat format) {
    this.image = image;
    this.format = format;
    raster = image.getRaster();
    model = image.getColorModel();
    width = image.getWidth();
    codec = new TexelCodec(format);
    grey = model.getColorSpace().getType() == ColorSpace.TYPE_GRAY;
    plain =
        model instanceof ComponentColorModel
            && (grey || model.getColorSpace().getType() == ColorSpace.TYPE_RGB);
    boolean bytes = !model.isAlphaPremultiplied() && isInterleavedBytes();
    deep =
        plain
            && !bytes
            && (grey || model.getComponentSize(0) > 8 || !model.getColorSpace().isCS_sRGB());
    int bits = model.getPixelSize();
    boolean few =
        !(model instanceof ComponentColorModel)
            && bits <= 16
            && 1 << bits <= (long) width * image.getHeight();
    palette = new int[few ? 1 << bits : 0];
    Arrays.setAll(palette, model::getRGB);
    if (!deep) {
      // A colour model sets itself up on first use, which is not safe in two threads at once.
      image.getRGB(0, 0);
    }
  }

  /** Writes {@code count} rows, starting at {@code first}, {@code stride} bytes apart. */
  public void read(int first, int count, ByteBuffer texels, int stride) {

    boolean words = PixelWords.holds(format);
    int[] argb = new int[width];
    float[] rgba = new float[deep || !words ? 4 * width : 0];
    for (int row = 0; row < count; row++) {
      if (deep) {
        readSamples(first + row, rgba);
      } else {
        readArgb(first + row, argb);
      }
      if (words) {
        for (int x = 0; deep && x < width; x++) {
          argb[x] = PixelWords.argb(rgba[4 * x], rgba[4 * x + 1], rgba[4 * x + 2], rgba[4 * x + 3]);
        }
        PixelWords.reorder(argb, 0, width, format);
        TexelCodec.words(texels, row * stride, width).asIntBuffer().put(argb);
      } else {
        channels(argb, rgba);
        codec.put(texels, row * stride, rgba, 0, width);
      }
    }
  }

  /** Leaves in {@code rgba} just the format's channels of each pixel. */
  private void channels(int[] argb, float[] rgba) {
    int channels = format.channels();
    for (int channel = 0; !deep && channel < channels; channel++) {
      int shift = channel == 3 ? 24 : 16 - 8 * channel;
      for (int x = 0; x < width; x++) {
        rgba[x * channels + channel] = Unorm8.decode(argb[x] >> shift, false);
      }
    }
    for (int x = 0; deep && x < width; x++) {
      System.arraycopy(rgba, 4 * x, rgba, x * channels, channels);
    }
    float greatest = format == TextureFormat.RG11B10_UFLOAT ? GREATEST_10_BITS : GREATEST_16_BITS;
    // An infinity, as from the sun in a sky, would spread to every texel that is filtered with it.
    for (int i = 0; deep && format.bytesPerTexel() < 4 * channels && i < width * channels; i++) {
      if (Float.isFinite(rgba[i])) {
        rgba[i] = Math.max(-greatest, Math.min(rgba[i], greatest));
      }
    }
  }

  private void readArgb(int y, int[] row) {
    switch (image.getType()) {
      case BufferedImage.TYPE_INT_ARGB, BufferedImage.TYPE_INT_ARGB_PRE ->
          raster.getDataElements(0, y, width, 1, row);
      case BufferedImage.TYPE_INT_RGB, BufferedImage.TYPE_INT_BGR -> {
        raster.getDataElements(0, y, width, 1, row);
        boolean bgr = image.getType() == BufferedImage.TYPE_INT_BGR;
        for (int x = 0; x < width; x++) {
          row[x] = OPAQUE | (bgr ? PixelWords.swapRedAndBlue(row[x]) : row[x]);
        }
      }
      default -> {
        if (plain && isInterleavedBytes()) {
          readBytes(y, row);
        } else if (palette.length > 0 && raster.getNumDataElements() == 1) {
          readThroughPalette(y, row);
          return;
        } else {
          image.getRGB(0, y, width, 1, row, 0, width);
          return;
        }
      }
    }
    for (int x = 0; model.isAlphaPremultiplied() && x < width; x++) {
      row[x] = (row[x] & OPAQUE) == OPAQUE ? row[x] : image.getRGB(x, y);
    }
  }

  private boolean isInterleavedBytes() {
    return raster.getSampleModel() instanceof PixelInterleavedSampleModel
        && raster.getTransferType() == DataBuffer.TYPE_BYTE
        && model.getPixelSize() == 8 * model.getNumComponents();
  }

  private void readBytes(int y, int[] row) {
    var layout = (PixelInterleavedSampleModel) raster.getSampleModel();
    int[] bands = layout.getBandOffsets();
    int least = Arrays.stream(bands).min().orElseThrow();
    int step = layout.getPixelStride();
    int start =
        layout.getOffset(-raster.getSampleModelTranslateX(), y - raster.getSampleModelTranslateY());
    int length = (width - 1) * step + Arrays.stream(bands).max().orElseThrow() - least + 1;
    // As one band the bytes are copied whole; asking for the array would slow the image in Swing.
    byte[] bytes =
        (byte[])
            Raster.createInterleavedRaster(
                    raster.getDataBuffer(),
                    length,
                    1,
                    length,
                    1,
                    new int[] {start - bands[0] + least},
                    null)
                .getDataElements(0, 0, length, 1, null);
    int red = bands[0] - least;
    int green = bands[grey ? 0 : 1] - least;
    int blue = bands[grey ? 0 : 2] - least;
    int alpha = bands[model.hasAlpha() ? model.getNumColorComponents() : 0] - least;
    int opaque = model.hasAlpha() ? 0 : OPAQUE;
    for (int x = 0, at = 0; x < width; x++, at += step) {
      row[x] =
          opaque
              | bytes[at + alpha] << 24
              | (bytes[at + red] & 0xFF) << 16
              | (bytes[at + green] & 0xFF) << 8
              | (bytes[at + blue] & 0xFF);
    }
  }

  private void readThroughPalette(int y, int[] row) {
    Object pixels = raster.getDataElements(0, y, width, 1, null);
    for (int x = 0; x < width; x++) {
      int pixel =
          pixels instanceof byte[] bytes
              ? bytes[x]
              : pixels instanceof short[] shorts ? shorts[x] : ((int[]) pixels)[x];
      row[x] = palette[pixel & (palette.length - 1)];
    }
  }

  /** Reads every bit that the image has, as straight RGBA. */
  private void readSamples(int y, float[] rgba) {
    int bands = raster.getNumBands();
    float[] samples = raster.getPixels(0, y, width, 1, (float[]) null);
    for (int i = 0; raster.getTransferType() == DataBuffer.TYPE_INT && i < samples.length; i++) {
      // Ints are unsigned.
      samples[i] += samples[i] < 0 ? 0x1p32f : 0;
    }
    int alphaBand = model.hasAlpha() ? model.getNumColorComponents() : 0;
    float colourMax = largest(0);
    float alphaMax = largest(alphaBand);
    for (int x = 0, at = 0; x < width; x++, at += bands) {
      float alpha = model.hasAlpha() ? samples[at + alphaBand] / alphaMax : 1;
      float max = model.isAlphaPremultiplied() && alpha > 0 ? colourMax * alpha : colourMax;
      for (int channel = 0; channel < 3; channel++) {
        rgba[4 * x + channel] = samples[at + (grey ? 0 : channel)] / max;
      }
      rgba[4 * x + 3] = alpha;
    }
  }

  /** The sample that stands for 1. */
  private float largest(int band) {
    return switch (raster.getTransferType()) {
      case DataBuffer.TYPE_FLOAT, DataBuffer.TYPE_DOUBLE -> 1;
      case DataBuffer.TYPE_SHORT -> Short.MAX_VALUE;
      default -> (float) ((1L << model.getComponentSize(band)) - 1);
    };
  }
}
