package dev.shadegrown.runtime.image;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.awt.image.BufferedImage;
import java.awt.image.RenderedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Writes image files: by hand where the kind is one that no encoder here makes. */
@SuppressWarnings("ByteBufferBackingArray") // Each is allocated here.
final class FileBytes {
  private FileBytes() {}

  static ByteBuffer little(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** By the JDK's encoder. A progressive GIF is interlaced. */
  static byte[] encode(RenderedImage image, String format, String compression) throws IOException {
    return encode(new IIOImage(image, null, null), format, compression);
  }

  static byte[] encode(IIOImage image, String format, String compression) throws IOException {
    var writers = ImageIO.getImageWritersByFormatName(format);
    ImageWriter writer = writers.next();
    while (!writer.getClass().getName().startsWith("com.sun.")) {
      writer = writers.next();
    }
    ImageWriteParam settings = writer.getDefaultWriteParam();
    if (!compression.isEmpty()) {
      settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
      settings.setCompressionType(compression);
    }
    if (format.equals("gif")) {
      settings.setProgressiveMode(ImageWriteParam.MODE_DEFAULT);
    }
    var bytes = new ByteArrayOutputStream();
    try (var out = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(out);
      writer.write(null, image, settings);
    }
    return bytes.toByteArray();
  }

  static BufferedImage filled(int width, int height, int rgb) {
    var image = new BufferedImage(width, height, BufferedImage.TYPE_3BYTE_BGR);
    for (int i = 0; i < width * height; i++) {
      image.setRGB(i % width, i / width, rgb);
    }
    return image;
  }

  /** One row of grey, in which one value is transparent. */
  static byte[] greyPng(int bits, int width, int transparent, byte... row) throws IOException {
    var pixels = new ByteArrayOutputStream();
    try (var deflater = new DeflaterOutputStream(pixels)) {
      deflater.write(0);
      deflater.write(row);
    }
    var file = new ByteArrayOutputStream();
    file.write(ByteBuffer.allocate(8).putLong(0x89504E470D0A1A0AL).array());
    file.write(
        chunk("IHDR", ByteBuffer.allocate(13).putInt(width).putInt(1).put((byte) bits).array()));
    file.write(chunk("tRNS", ByteBuffer.allocate(2).putShort((short) transparent).array()));
    file.write(chunk("IDAT", pixels.toByteArray()));
    file.write(chunk("IEND", new byte[0]));
    return file.toByteArray();
  }

  static byte[] chunk(String name, byte[] data) {
    ByteBuffer chunk =
        ByteBuffer.allocate(data.length + 12)
            .putInt(data.length)
            .put(name.getBytes(US_ASCII))
            .put(data);
    var check = new CRC32();
    check.update(chunk.array(), 4, data.length + 4);
    return chunk.putInt((int) check.getValue()).array();
  }

  /** Adds an application segment after a JPEG's first. */
  static byte[] withSegment(byte[] jpeg, int marker, String start, byte[] data) {
    byte[] name = start.getBytes(US_ASCII);
    int length = 2 + name.length + data.length;
    return insert(
        jpeg,
        20,
        ByteBuffer.allocate(2 + length)
            .putShort((short) marker)
            .putShort((short) length)
            .put(name)
            .put(data)
            .array());
  }

  static byte[] insert(byte[] file, int at, byte[] part) {
    return ByteBuffer.allocate(file.length + part.length)
        .put(file, 0, at)
        .put(part)
        .put(file, at, file.length - at)
        .array();
  }

  /** One uncompressed strip of black-is-zero grey, unless the tags say otherwise. */
  static byte[] tiff(int width, int height, int bits, Map<Integer, Integer> more, byte[] pixels) {
    Map<Integer, Integer> tags =
        new TreeMap<>(
            Map.of(256, width, 257, height, 258, bits, 262, 1, 273, 8, 279, pixels.length));
    tags.putAll(more);
    ByteBuffer file = little(14 + pixels.length + 12 * tags.size());
    file.putInt(0x002A4949).putInt(8 + pixels.length).put(pixels).putShort((short) tags.size());
    tags.forEach(
        (tag, value) ->
            file.putShort(tag.shortValue()).putShort((short) 4).putInt(1).putInt(value));
    return file.array();
  }

  /** One row of two pixels, whose channels the masks select. */
  static byte[] bmp(int header, int compression, int bits, int[] masks, int first, int second) {
    int start = 14 + Math.max(header, 56);
    ByteBuffer file = little(start + 8);
    file.putShort((short) 0x4D42).putInt(start + 8).putInt(0).putInt(start);
    file.putInt(header)
        .putInt(2)
        .putInt(1)
        .putShort((short) 1)
        .putShort((short) bits)
        .putInt(compression);
    file.position(54).asIntBuffer().put(masks);
    return file.putInt(start, first).putInt(start + bits / 8, second).array();
  }
}
