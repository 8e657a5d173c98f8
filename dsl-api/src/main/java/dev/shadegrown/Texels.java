package dev.shadegrown;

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
    int channels = expect(Vec4.class).checkLength(values.length, format.channels());
    for (int i = 0; i < values.length; i++) {
      codec.putFloat(levels.get(0), i / channels, i % channels, values[i]);
    }
    return this;
  }

  Texels fill(int[] values) {
    int channels = expectIntegers().checkLength(values.length, format.channels());
    for (int i = 0; i < values.length; i++) {
      codec.putInt(levels.get(0), i / channels, i % channels, values[i]);
    }
    return this;
  }

  float[] floats() {
    int channels = expect(Vec4.class).format.channels();
    float[] values = new float[count(0) * channels];
    for (int i = 0; i < values.length; i++) {
      values[i] = codec.getFloat(levels.get(0), i / channels, i % channels);
    }
    return values;
  }

  int[] ints() {
    int channels = expectIntegers().format.channels();
    int[] values = new int[count(0) * channels];
    Arrays.setAll(values, i -> codec.getInt(levels.get(0), i / channels, i % channels));
    return values;
  }

  /** One channel of a texel; {@code level} is the sample of a multisampled texture. */
  float getFloat(int x, int y, int z, int level, int channel) {
    int texel = index(x, y, z, level);
    return texel < 0 ? 0 : codec.getFloat(levels.get(samples > 1 ? 0 : level), texel, channel);
  }

  int getInt(int x, int y, int z, int level, int channel) {
    int texel = index(x, y, z, level);
    return texel < 0 ? 0 : codec.getInt(levels.get(samples > 1 ? 0 : level), texel, channel);
  }

  @SuppressWarnings({
    "unchecked",
    "TypeParameterUnusedInFormals"
  }) // Factories match T to the format.
  <T> T load(int x, int y, int z, int level) {
    if (holdsFloats()) {
      return (T)
          new Vec4(
              getFloat(x, y, z, level, 0),
              getFloat(x, y, z, level, 1),
              getFloat(x, y, z, level, 2),
              getFloat(x, y, z, level, 3));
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
    int texel = expect(Vec4.class).index(x, y, z, 0);
    for (int channel = 0; texel >= 0 && channel < 4; channel++) {
      codec.putFloat(levels.get(0), texel, channel, value.get(channel));
    }
  }

  void store(int x, int y, int z, IVec4 value) {
    expect(IVec4.class).storeIntegers(index(x, y, z, 0), value);
  }

  void store(int x, int y, int z, UVec4 value) {
    expect(UVec4.class).storeIntegers(index(x, y, z, 0), value.toIVec4());
  }

  Texels withMipmaps() {
    Texels copy =
        new Texels(shape, format, width, height, depth)
            .expect(Vec4.class)
            .fill(levels.get(0).array());
    int largest = Math.max(Math.max(width, height), shape == Shape.D3 ? depth : 1);
    for (int level = 1; largest >> level > 0; level++) {
      copy.addLevel();
      for (int texel = 0; texel < count(level); texel++) {
        for (int channel = 0; channel < format.channels(); channel++) {
          codec.putFloat(
              copy.levels.get(level), texel, channel, copy.averageAbove(level, texel, channel));
        }
      }
    }
    return copy;
  }

  @Override
  public String toString() {
    return width + " x " + height + (depth == 1 ? " " : " x " + depth + " ") + format.spelling();
  }

  private float averageAbove(int level, int texel, int channel) {
    int x = texel % width(level);
    int y = texel / width(level) % height(level);
    int z = texel / width(level) / height(level);
    int above = level - 1;
    int corners = shape == Shape.D3 ? 8 : 4;
    float sum = 0;
    for (int corner = 0; corner < corners; corner++) {
      sum +=
          getFloat(
              Math.min(2 * x + (corner & 1), width(above) - 1),
              Math.min(2 * y + (corner >> 1 & 1), height(above) - 1),
              shape == Shape.D3 ? Math.min(2 * z + (corner >> 2), depth(above) - 1) : z,
              above,
              channel);
    }
    return sum / (float) corners;
  }

  private void storeIntegers(int texel, IVec4 value) {
    for (int channel = 0; texel >= 0 && channel < 4; channel++) {
      codec.putInt(levels.get(0), texel, channel, value.get(channel));
    }
  }

  private Texels expectIntegers() {
    return holdsFloats() ? expect(IVec4.class) : this;
  }

  private int checkLength(int length, int perTexel) {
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
    return perTexel;
  }

  private int count(int level) {
    return width(level) * height(level) * depth(level) * samples;
  }

  private void addLevel() {
    levels.add(
        ByteBuffer.allocate(count(levels.size()) * format.bytesPerTexel())
            .order(ByteOrder.LITTLE_ENDIAN));
  }

  /** The position of a texel in its level, or -1 outside the texture. */
  private int index(int x, int y, int z, int levelOrSample) {
    int level = samples > 1 ? 0 : levelOrSample;
    int sample = levelOrSample - level;
    boolean inside =
        (x | y | z | levelOrSample) >= 0
            && level < levels.size()
            && sample < samples
            && x < width(level)
            && y < height(level)
            && z < depth(level);
    return inside ? ((z * height(level) + y) * width(level) + x) * samples + sample : -1;
  }
}
