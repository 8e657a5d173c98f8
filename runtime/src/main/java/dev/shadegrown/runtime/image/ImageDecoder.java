package dev.shadegrown.runtime.image;

import com.twelvemonkeys.imageio.plugins.jpeg.JPEGImageReaderSpi;
import com.twelvemonkeys.imageio.plugins.tiff.BigTIFFImageReaderSpi;
import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi;
import com.twelvemonkeys.imageio.plugins.webp.WebPImageReaderSpi;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.awt.color.ICC_ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.event.IIOReadWarningListener;
import javax.imageio.spi.IIORegistry;
import javax.imageio.spi.ImageReaderSpi;
import javax.imageio.spi.ServiceRegistry;
import javax.imageio.stream.ImageInputStream;

/** Picks a file's decoder, and turns whatever goes wrong in it into a reason. */
final class ImageDecoder {
  /** Four times the largest texture of most devices. */
  static final long MAX_PIXELS = 1L << 30;

  private static final String CUT_SHORT = "its pixels are cut short";

  static final String DAMAGED = "it is damaged, or of a rare kind: ";

  /** Our own list, so that a program's plugins cannot change what a file gives, nor ours theirs. */
  private static final List<ImageReaderSpi> DECODERS = decoders();

  private ImageDecoder() {}

  static BufferedImage decode(byte[] file) throws IOException {
    try (var stream = new ByteArrayImageInputStream(file)) {
      if (Radiance.is(file)) {
        return Radiance.read(file);
      }
      ImageReader reader = readerOf(stream);
      try {
        reader.setInput(stream, false, true);
        return Orientation.upright(Cmyk.toRgb(pixels(reader, file)), file);
      } finally {
        reader.dispose();
      }
    } catch (EOFException e) {
      throw new IOException(CUT_SHORT, e);
    } catch (IIOException e) {
      throw new IOException(
          e.getCause() instanceof EOFException ? CUT_SHORT : DAMAGED + e.getMessage(), e);
    } catch (RuntimeException e) {
      throw new IOException(DAMAGED + e, e);
    }
  }

  static void checkSize(long width, long height) throws IOException {
    if (width < 1 || height < 1 || width * height > MAX_PIXELS) {
      throw new IOException(
          "it says that it is "
              + width
              + " x "
              + height
              + ", and an image has from 1 to "
              + MAX_PIXELS
              + " pixels");
    }
  }

  private static BufferedImage pixels(ImageReader reader, byte[] file) throws IOException {
    String format = reader.getFormatName().toLowerCase(Locale.ROOT);
    if (format.equals("bmp") && MaskedBmp.is(file)) {
      return MaskedBmp.read(file);
    }
    // The WebP decoder takes what is missing for zeros. A RIFF file states its length.
    if (format.equals("webp")
        && ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(4) > file.length - 8) {
      throw new IOException(CUT_SHORT);
    }
    checkSize(reader.getWidth(0), reader.getHeight(0));
    List<String> warnings = new ArrayList<>();
    IIOReadWarningListener listener = (_, warning) -> warnings.add(warning);
    reader.addIIOReadWarningListener(listener);
    BufferedImage image =
        switch (format) {
          case "jpeg" -> jpeg(reader, file, listener);
          case "tiff", "bigtiff" -> Tiff.read(reader, file);
          case "webp" -> stored(reader);
          case "png" -> Png.read(reader);
          case "gif" -> Gif.read(reader, file);
          default -> reader.read(0);
        };
    // A JPEG decoder only warns, and fills what is missing with grey.
    if (warnings.stream().anyMatch(warning -> warning.contains("premature end of data"))) {
      throw new IOException(CUT_SHORT);
    }
    return image;
  }

  private static BufferedImage jpeg(
      ImageReader reader, byte[] file, IIOReadWarningListener listener) throws IOException {
    ColorModel model = reader.getRawImageType(0).getColorModel();
    if (model.hasAlpha() && model.getNumComponents() == 4) {
      // Four unlabelled channels are inks to every other decoder, and to the JDK's encoder.
      ImageReader jdk = ofJdk("jpeg").createReaderInstance();
      try {
        jdk.setInput(new ByteArrayImageInputStream(file));
        jdk.addIIOReadWarningListener(listener);
        return jdk.read(0);
      } finally {
        jdk.dispose();
      }
    }
    // Inks with no profile become RGB in the decoder, whatever type is asked of it.
    return model.getColorSpace() instanceof ICC_ColorSpace ? stored(reader) : reader.read(0);
  }

  /** Reads into the file's own colour space, so that no profile changes the values. */
  static BufferedImage stored(ImageReader reader) throws IOException {
    ImageReadParam unconverted = reader.getDefaultReadParam();
    unconverted.setDestinationType(reader.getRawImageType(0));
    return reader.read(0, unconverted);
  }

  private static ImageReader readerOf(ImageInputStream stream) throws IOException {
    for (ImageReaderSpi decoder : DECODERS) {
      if (stream.length() >= 8 && decoder.canDecodeInput(stream)) {
        return decoder.createReaderInstance();
      }
    }
    Iterator<ImageReader> plugins = ImageIO.getImageReaders(stream);
    if (!plugins.hasNext()) {
      throw new IOException("it is no PNG, JPEG, GIF, BMP, TIFF, WebP, Radiance or KTX2 image");
    }
    return plugins.next();
  }

  private static List<ImageReaderSpi> decoders() {
    // TwelveMonkeys' JPEG decoder builds on the JDK's, which it takes from the registry it joins.
    var registry = new ServiceRegistry(List.<Class<?>>of(ImageReaderSpi.class).iterator());
    var jpeg = new JPEGImageReaderSpi();
    registry.registerServiceProvider(ofJdk("jpeg"));
    registry.registerServiceProvider(jpeg);
    return List.of(
        ofJdk("png"),
        jpeg,
        ofJdk("gif"),
        ofJdk("bmp"),
        new TIFFImageReaderSpi(),
        new BigTIFFImageReaderSpi(),
        new WebPImageReaderSpi());
  }

  private static ImageReaderSpi ofJdk(String format) {
    return IIORegistry.getDefaultInstance()
        .getServiceProviders(
            ImageReaderSpi.class,
            decoder ->
                decoder.getClass().getPackageName().equals("com.sun.imageio.plugins." + format),
            false)
        .next();
  }
}
