package dev.shadegrown.runtime.image;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Reads and writes image files. */
public final class ImageFiles {
  private ImageFiles() {}

  /** The file's first picture, upright, with the values that it stores. */
  public static BufferedImage decode(byte[] file) throws IOException {
    return ImageDecoder.decode(file);
  }

  /** The exception for a file that could not be read. */
  public static UncheckedIOException unreadable(Object file, IOException cause) {
    // The message of one of those is only the file's name.
    Object reason =
        cause instanceof FileSystemException
            ? cause.getClass().getSimpleName()
            : cause.getMessage();
    return new UncheckedIOException("cannot read " + file + ": " + reason, cause);
  }

  /** Writes the kind of file that the name ends in. */
  public static void write(BufferedImage image, Path file) {
    String name = String.valueOf(file.getFileName());
    String kind = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    try {
      // Encoded first, so that a kind which cannot be written leaves the file alone.
      var bytes = new ByteArrayOutputStream();
      if (!encode(image, kind, bytes) && !encode(opaque(image), kind, bytes)) {
        throw new IllegalArgumentException(
            "cannot tell what kind of image " + name + " is; end it in .png or .jpg");
      }
      Files.createDirectories(file.toAbsolutePath().getParent());
      Files.write(file, bytes.toByteArray());
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write " + file + ": " + e, e);
    }
  }

  /** Given a plain stream, {@code ImageIO} would go through a temporary file. */
  private static boolean encode(BufferedImage image, String kind, OutputStream bytes)
      throws IOException {
    try (var stream = new MemoryCacheImageOutputStream(bytes)) {
      return ImageIO.write(image, kind, stream);
    }
  }

  /** The image on black, for files that have no alpha. */
  private static BufferedImage opaque(BufferedImage image) {
    var flat = new BufferedImage(image.getWidth(), image.getHeight(), BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = flat.createGraphics();
    graphics.drawImage(image, 0, 0, Color.BLACK, null);
    graphics.dispose();
    return flat;
  }
}
