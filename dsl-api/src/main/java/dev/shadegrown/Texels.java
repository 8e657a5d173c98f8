package dev.shadegrown;

import dev.shadegrown.internal.ImageSource;
import dev.shadegrown.internal.ImageTarget;
import dev.shadegrown.internal.TexelCodec;
import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The memory of a texture on the JVM: each mip level tightly packed, in the GPU's format. */
final class Texels {
  /** How coordinates address the texels. */
  enum Shape {
    D1,
    D2,
    D2_ARRAY,
    D3,
    CUBE,
    CUBE_ARRAY,
    MULTISAMPLED
  }

  final Shape shape;
  final TextureFormat format;
  final int samples;
  private final int width;
  private final int height;
  private final int depth;
  private final Class<?> vector;
  private final TexelCodec codec;
  private final List<ByteBuffer> levels = new ArrayList<>();

  Texels(Shape shape, TextureFormat format, int width, int height, int depth) {
    this.shape = shape;
    this.format = format;
    this.width = width;
    this.height = height;
    this.depth = depth;
    samples = shape == Shape.MULTISAMPLED ? 4 : 1;
    if (!TexelCodec.handles(format)) {
      throw new IllegalArgumentException(
          format.spelling()
              + " textures exist only on a GPU; use a format such as rgba16float or depth32float");
    }
    codec = new TexelCodec(format);
    vector =
        switch (format.channelType()) {
          case SINT -> IVec4.class;
          case UINT -> UVec4.class;
          default -> Vec4.class;
        };
    if (width < 1 || height < 1 || depth < 1) {
      throw new IllegalArgumentException(
          "every side of a texture is at least 1, but this is " + this);
    }
    if ((double) width * height * depth * samples * format.bytesPerTexel()
        > Integer.MAX_VALUE - 8) {
      throw new IllegalArgumentException(
          "a texture on the JVM holds less than 2 GiB, but this is " + this);
    }
    addLevel();
  }

  static Texels of(BufferedImage image) {
    int width = image.getWidth();
    Texels texels = new Texels(Shape.D2, TextureFormat.RGBA8_UNORM, width, image.getHeight(), 1);
    new ImageSource(image, texels.format).read(0, texels.height, texels.bytes(0), 4 * width);
    return texels;
  }

  int width(int level) {
    return Math.max(1, width >> level);
  }

  int height(int level) {
    return Math.max(1, height >> level);
  }

  int depth(int level) {
    return shape == Shape.D3 ? Math.max(1, depth >> level) : depth;
  }

  int levels() {
    return levels.size();
  }

  ByteBuffer bytes(int level) {
    return levels.get(level).duplicate().order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Checks that shaders see this format as the given vector. */
  Texels expect(Class<?> wanted) {
    if (wanted != vector) {
      throw new IllegalArgumentException(
          "a texel of "
              + format.spelling()
              + " is a "
              + vector.getSimpleName()
              + ", not a "
              + wanted.getSimpleName());
    }
    return this;
  }

  boolean holdsFloats() {
    return vector == Vec4.class;
  }

  Texels fill(byte[] bytes) {
    checkLength(bytes.length, format.bytesPerTexel());
    levels.get(0).put(0, bytes);
    return this;
  }

  Texels fill(float[] values) {
    expect(Vec4.class).checkLength(values.length, format.channels());
    codec.put(levels.get(0), 0, values, 0, count(0));
    return this;
  }

  Texels fill(int[] values) {
    expectIntegers().checkLength(values.length, format.channels());
    codec.put(levels.get(0), 0, values, 0, count(0));
    return this;
  }

  float[] floats() {
    float[] values = new float[count(0) * expect(Vec4.class).format.channels()];
    codec.get(levels.get(0), 0, values, 0, count(0));
    return values;
  }

  int[] ints() {
    int[] values = new int[count(0) * expectIntegers().format.channels()];
    codec.get(levels.get(0), 0, values, 0, count(0));
    return values;
  }

  /** The first layer, and of each texel its first sample. */
  BufferedImage image() {
    var target = new ImageTarget(width, height, expect(Vec4.class).format);
    int size = format.bytesPerTexel();
    ByteBuffer first = levels.get(0);
    if (samples > 1) {
      first = ByteBuffer.allocate(width * height * size).order(ByteOrder.LITTLE_ENDIAN);
      for (int texel = 0; texel < width * height; texel++) {
        first.put(texel * size, levels.get(0), texel * samples * size, size);
      }
    }
    target.write(0, height, first, width * size);
    return target.image();
  }

  /** One channel of a texel; {@code level} is the sample of a multisampled texture. */
  float getFloat(int x, int y, int z, int level, int channel) {
    int at = offset(x, y, z, level);
    return at < 0 ? 0 : codec.getFloat(levels.get(samples > 1 ? 0 : level), at, channel);
  }

  int getInt(int x, int y, int z, int level, int channel) {
    int at = offset(x, y, z, level);
    return at < 0 ? 0 : codec.getInt(levels.get(samples > 1 ? 0 : level), at, channel);
  }

  @SuppressWarnings({
    "unchecked",
    "TypeParameterUnusedInFormals"
  }) // Factories match T to the format.
  <T> T load(int x, int y, int z, int level) {
    if (holdsFloats()) {
      int at = offset(x, y, z, level);
      return (T) (at < 0 ? Vec4.ZERO : codec.get(levels.get(samples > 1 ? 0 : level), at));
    }
    return (T)
        integers(
            getInt(x, y, z, level, 0),
            getInt(x, y, z, level, 1),
            getInt(x, y, z, level, 2),
            getInt(x, y, z, level, 3));
  }

  Record integers(int x, int y, int z, int w) {
    return vector == IVec4.class ? new IVec4(x, y, z, w) : new UVec4(x, y, z, w);
  }

  float loadDepth(int x, int y, int z, int level) {
    return getFloat(x, y, z, level, 0);
  }

  void store(int x, int y, int z, Vec4 value) {
    int at = expect(Vec4.class).offset(x, y, z, 0);
    if (at >= 0) {
      codec.put(levels.get(0), at, value.x(), value.y(), value.z(), value.w());
    }
  }

  void store(int x, int y, int z, IVec4 value) {
    expect(IVec4.class).storeIntegers(offset(x, y, z, 0), value);
  }

  void store(int x, int y, int z, UVec4 value) {
    expect(UVec4.class).storeIntegers(offset(x, y, z, 0), value.toIVec4());
  }

  Texels withMipmaps() {
    Texels copy =
        new Texels(shape, format, width, height, depth)
            .expect(Vec4.class)
            .fill(levels.get(0).array());
    int largest = Math.max(Math.max(width, height), shape == Shape.D3 ? depth : 1);
    for (int level = 1; largest >> level > 0; level++) {
      copy.addLevel();
      copy.shrinkInto(level);
    }
    return copy;
  }

  @Override
  public String toString() {
    return width + " x " + height + (depth == 1 ? " " : " x " + depth + " ") + format.spelling();
  }

  /** Fills a level with the averages of the one above it, by area, as the runtime does. */
  private void shrinkInto(int level) {
    int above = level - 1;
    int channels = format.channels();
    int size = format.bytesPerTexel();
    float[] row = new float[width(above) * channels];
    float[] rows = new float[row.length];
    float[] shrunk = new float[width(level) * channels];
    BoxFilter[] columns = BoxFilter.all(width(above), width(level));
    int at = 0;
    for (BoxFilter slices : BoxFilter.all(depth(above), depth(level))) {
      for (BoxFilter lines : BoxFilter.all(height(above), height(level))) {
        Arrays.fill(rows, 0);
        for (int z = 0; z < slices.shares.length; z++) {
          for (int y = 0; y < lines.shares.length; y++) {
            int start = offset(0, lines.first + y, slices.first + z, above);
            codec.get(levels.get(above), start, row, 0, width(above));
            float share = slices.shares[z] * lines.shares[y];
            for (int i = 0; i < row.length; i++) {
              rows[i] += share * row[i];
            }
          }
        }
        for (int x = 0; x < columns.length; x++) {
          for (int channel = 0; channel < channels; channel++) {
            shrunk[x * channels + channel] = columns[x].average(rows, channel, channels);
          }
        }
        codec.put(levels.get(level), at, shrunk, 0, columns.length);
        at += columns.length * size;
      }
    }
  }

  private void storeIntegers(int at, IVec4 value) {
    if (at >= 0) {
      codec.put(levels.get(0), at, value);
    }
  }

  private Texels expectIntegers() {
    return holdsFloats() ? expect(IVec4.class) : this;
  }

  private void checkLength(int length, int perTexel) {
    if (length != count(0) * perTexel) {
      throw new IllegalArgumentException(
          "a "
              + this
              + " texture needs "
              + count(0) * perTexel
              + " values, "
              + perTexel * samples
              + " for each texel, but got "
              + length);
    }
  }

  private int count(int level) {
    return width(level) * height(level) * depth(level) * samples;
  }

  private void addLevel() {
    levels.add(
        ByteBuffer.allocate(count(levels.size()) * format.bytesPerTexel())
            .order(ByteOrder.LITTLE_ENDIAN));
  }

  /** The first byte of a texel in its level, or -1 outside the texture. */
  private int offset(int x, int y, int z, int levelOrSample) {
    int level = samples > 1 ? 0 : levelOrSample;
    int sample = levelOrSample - level;
    boolean inside =
        (x | y | z | levelOrSample) >= 0
            && level < levels.size()
            && sample < samples
            && x < width(level)
            && y < height(level)
            && z < depth(level);
    return inside
        ? (((z * height(level) + y) * width(level) + x) * samples + sample) * format.bytesPerTexel()
        : -1;
  }
}
