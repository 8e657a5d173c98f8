package dev.shadegrown.runtime;

import dev.shadegrown.ChannelType;
import dev.shadegrown.Texture;
import dev.shadegrown.Texture2D;
import dev.shadegrown.TextureFormat;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Converts between texels' bytes and their channels, by way of the JVM's textures. */
final class TexelValues {
  private TexelValues() {}

  static MemorySegment encode(GpuTexture<?> texture, float[] channels) {
    TextureFormat format = checked(texture, false, channels.length);
    return isWords(format)
        ? MemorySegment.ofArray(channels)
        : MemorySegment.ofBuffer(
            Texture2D.of(format, texture.width(), rows(texture), channels).bytes(0));
  }

  static MemorySegment encode(GpuTexture<?> texture, int[] channels) {
    TextureFormat format = checked(texture, true, channels.length);
    return isWords(format)
        ? MemorySegment.ofArray(channels)
        : MemorySegment.ofBuffer(integers(texture, format, channels).bytes(0));
  }

  static float[] floats(GpuTexture<?> texture) {
    return isWords(plain(texture, false))
        ? MemorySegment.ofArray(texture.read()).toArray(ValueLayout.JAVA_FLOAT_UNALIGNED)
        : onJvm(texture).toFloats();
  }

  static int[] ints(GpuTexture<?> texture) {
    return isWords(plain(texture, true))
        ? MemorySegment.ofArray(texture.read()).toArray(ValueLayout.JAVA_INT_UNALIGNED)
        : onJvm(texture).toInts();
  }

  /** A copy on the JVM, with the layers one below the other. */
  static Texture onJvm(GpuTexture<?> texture) {
    boolean integer = texture.format().isInteger();
    TextureFormat format = plain(texture, integer);
    byte[] bytes = texture.read();
    int length = bytes.length / format.bytesPerTexel() * format.channels();
    Texture copy =
        integer
            ? integers(texture, format, new int[length])
            : Texture2D.of(format, texture.width(), rows(texture), new float[length]);
    copy.bytes(0).put(bytes);
    return copy;
  }

  static TextureFormat plain(GpuTexture<?> texture, boolean integer) {
    TextureFormat format = texture.format().plain;
    if (format == null || format.bytesPerTexel() == 0) {
      throw new IllegalArgumentException(
          "the channels of "
              + texture.format()
              + " cannot be converted; move its bytes, or draw it");
    }
    if (texture.format().isInteger() != integer) {
      throw new IllegalArgumentException(
          texture.format() + (integer ? " holds floats, not ints" : " holds ints, not floats"));
    }
    return format;
  }

  private static Texture integers(GpuTexture<?> texture, TextureFormat format, int[] channels) {
    return format.channelType() == ChannelType.SINT
        ? Texture2D.ofSigned(format, texture.width(), rows(texture), channels)
        : Texture2D.ofUnsigned(format, texture.width(), rows(texture), channels);
  }

  private static TextureFormat checked(GpuTexture<?> texture, boolean integer, int length) {
    TextureFormat format = plain(texture, integer);
    long wanted = (long) texture.width() * rows(texture) * format.channels();
    if (length != wanted) {
      throw new IllegalArgumentException(
          texture + " has " + wanted + " channels in all, not " + length);
    }
    return format;
  }

  private static boolean isWords(TextureFormat format) {
    return format.bytesPerTexel() == 4 * format.channels();
  }

  private static int rows(GpuTexture<?> texture) {
    return texture.height() * texture.depthOrLayers();
  }
}
