package dev.shadegrown.runtime.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/** A KTX2 file: a texture of any shape, with its mip levels, in a format that a GPU reads. */
public final class Ktx2 {
  private static final byte[] MAGIC = "\u00ABKTX 20\u00BB\r\n\u001A\n".getBytes(ISO_8859_1);
  private static final int HEADER_BYTES = 80;
  private static final int LEVEL_BYTES = 24;
  private static final int UNDEFINED = 0;
  private static final int NO_SUPERCOMPRESSION = 0;
  private static final int ZLIB = 3;

  public final int width;
  public final int height;

  /** The slices of a volume, or 0. */
  public final int depth;

  /** The layers of an array, or 0. */
  public final int layers;

  public final boolean cube;

  /** The mip levels that it has, or 0 if it has one and asks for the rest to be generated. */
  public final int levels;

  private final byte[] file;
  private final ByteBuffer fields;
  private final int vkFormat;
  private final int supercompression;

  /** Reads the header, and checks that the file has all that it names. */
  public Ktx2(byte[] file) throws IOException {
    this.file = file;
    fields = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
    if (!Arrays.equals(file, 0, Math.min(MAGIC.length, file.length), MAGIC, 0, MAGIC.length)) {
      throw new IOException(
          "it is a KTX file of version 1, or a damaged one; convert it with ktx2ktx2");
    }
    checkRange(0, HEADER_BYTES, "header");
    vkFormat = fields.getInt(12);
    width = fields.getInt(20);
    height = fields.getInt(24) == 0 ? 1 : fields.getInt(24);
    depth = fields.getInt(28);
    layers = fields.getInt(32);
    int faces = fields.getInt(36);
    levels = fields.getInt(40);
    supercompression = fields.getInt(44);
    cube = faces == 6;
    checkShape(faces);
    checkRange(HEADER_BYTES, (long) LEVEL_BYTES * Math.max(1, levels), "list of mip levels");
    checkRange(fields.getInt(48), fields.getInt(52), "description of its format");
    checkRange(fields.getInt(56), fields.getInt(60), "metadata");
    checkRange(fields.getLong(64), fields.getLong(72), "table for decompression");
    for (int level = 0; level < Math.max(1, levels); level++) {
      checkRange(ofLevel(level, 0), ofLevel(level, 1), "mip level " + level);
      if (ofLevel(level, 2) < 0
          || ofLevel(level, 2)
              > 16L * width * height * Math.max(1, depth) * pictures() + 256L * pictures()) {
        throw new IOException(
            "it is damaged: mip level "
                + level
                + " says that it has more bytes than its texels need");
      }
    }
  }

  /** Whether a file is KTX, of any version. */
  public static boolean is(byte[] file) {
    return file.length >= 4 && Arrays.equals(file, 0, 4, MAGIC, 0, 4);
  }

  /** The pictures, or volumes, in each mip level. */
  public int pictures() {
    return Math.max(1, layers) * (cube ? 6 : 1);
  }

  /**
   * Returns it with no Zstandard or Basis Universal compression.
   *
   * @param target WebGPU's name of the format that Basis Universal is to become
   */
  public Ktx2 decoded(String target) throws IOException {
    if (vkFormat != UNDEFINED
        && (supercompression == NO_SUPERCOMPRESSION || supercompression == ZLIB)) {
      return this;
    }
    if (supercompression < 0 || supercompression > ZLIB) {
      throw new IOException(
          "its supercompression, number "
              + supercompression
              + ", is not supported; save it with Zstandard, zlib or none");
    }
    try {
      return new Ktx2(KtxProcess.decode(file, target));
    } catch (LinkageError e) {
      throw new IOException(
          "it is compressed with "
              + (vkFormat == UNDEFINED ? "Basis Universal" : "Zstandard")
              + ", whose decoder did not load; depend on org.lwjgl:lwjgl and org.lwjgl:lwjgl-ktx,"
              + " each also with this platform's natives classifier",
          e);
    }
  }

  /** WebGPU's name of the format in which {@link #level} gives the texels. */
  public String format() throws IOException {
    return stored().format();
  }

  /** Whether its rows go from the bottom up. */
  public boolean isUpsideDown() {
    String metadata = new String(file, fields.getInt(56), fields.getInt(60), ISO_8859_1);
    return metadata.contains("KTXorientation\0ru");
  }

  /** The texels of a mip level, picture after picture, which must be so many bytes. */
  public ByteBuffer level(int level, long bytes) throws IOException {
    if (bytes > Integer.MAX_VALUE - 8) {
      throw new IOException(
          "mip level " + level + " would take " + bytes + " bytes, and the most is 2 GiB");
    }
    int expected = (int) stored().storedSize(bytes);
    int offset = (int) ofLevel(level, 0);
    int length = (int) ofLevel(level, 1);
    ByteBuffer texels =
        supercompression == ZLIB
            ? inflate(offset, length, expected + 1)
            : fields.slice(offset, length);
    if (texels.limit() != expected) {
      throw new IOException(
          "it is damaged: mip level "
              + level
              + " has "
              + texels.limit()
              + " bytes, and its size and format need "
              + expected);
    }
    return stored().widen(texels.order(ByteOrder.LITTLE_ENDIAN));
  }

  private ByteBuffer inflate(int offset, int length, int most) throws IOException {
    try (var in = new InflaterInputStream(new ByteArrayInputStream(file, offset, length))) {
      return ByteBuffer.wrap(in.readNBytes(most));
    } catch (ZipException | EOFException e) {
      throw new IOException("its zlib data is damaged: " + e.getMessage(), e);
    }
  }

  private VkFormat stored() throws IOException {
    VkFormat stored = VkFormat.of(vkFormat);
    if (stored == null) {
      throw new IOException(
          "WebGPU has nothing like its format, VkFormat "
              + vkFormat
              + "; save it as RGBA, or with BC, ETC2 or ASTC compression");
    }
    return stored;
  }

  /** A level's offset, its length, or its length once it is decompressed. */
  private long ofLevel(int level, int field) {
    return fields.getLong(HEADER_BYTES + LEVEL_BYTES * level + Long.BYTES * field);
  }

  private void checkShape(int faces) throws IOException {
    ImageDecoder.checkSize(width, height);
    int longest = Math.max(Math.max(width, height), depth);
    double texels = (double) width * height * Math.max(1, depth) * Math.max(1, layers) * faces;
    if (depth < 0
        || layers < 0
        || levels < 0
        || levels > Integer.SIZE - Integer.numberOfLeadingZeros(longest)
        || (cube ? width != height || depth > 0 : faces != 1)
        || (depth > 0 && layers > 0)
        || texels > ImageDecoder.MAX_PIXELS) {
      throw new IOException(
          "it says that it is %s x %s x %s, with %s layers, %s faces and %s mip levels, which no texture can be"
              .formatted(width, height, depth, layers, faces, levels));
    }
  }

  private void checkRange(long offset, long length, String part) throws IOException {
    if (offset < 0 || length < 0 || length > file.length - offset) {
      throw new IOException("it is cut short, before the end of its " + part);
    }
  }
}
