package dev.shadegrown.internal;

import dev.shadegrown.ChannelType;
import dev.shadegrown.IVec4;
import dev.shadegrown.TextureFormat;
import dev.shadegrown.Vec4;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;

/**
 * Reads and writes the texels of one format, as the GPU lays them out. A position {@code at} is in
 * bytes, and buffers are little-endian. A write never reads, which mapped memory is slow at.
 */
public final class TexelCodec {
  private final ChannelType type;
  private final boolean srgb;
  private final int channels;
  private final int size;
  private final int[] widths;
  private final int[] starts;

  /** The bits of every channel, or 0 where they differ or are out of order in a 32-bit texel. */
  private final int width;

  /** Makes the codec of a format that it {@link #handles}. */
  public TexelCodec(TextureFormat format) {
    type = format.channelType();
    srgb = format.isSrgb();
    channels = format.channels();
    size = format.bytesPerTexel();
    widths =
        switch (format) {
          case RGB10A2_UINT, RGB10A2_UNORM -> new int[] {10, 10, 10, 2};
          case RG11B10_UFLOAT -> new int[] {11, 11, 10};
          default -> IntStream.range(0, channels).map(channel -> 8 * size / channels).toArray();
        };
    starts = new int[channels];
    for (int channel = 1; channel < channels; channel++) {
      starts[channel] = starts[channel - 1] + widths[channel - 1];
    }
    if (format.spelling().startsWith("bgra")) {
      starts[0] = 16;
      starts[2] = 0;
    }
    width = starts[0] == 0 && widths[0] % 8 == 0 ? widths[0] : 0;
  }

  public static boolean handles(TextureFormat format) {
    return format.bytesPerTexel() > 0
        && !format.hasStencil()
        && format != TextureFormat.RGB9E5_UFLOAT;
  }

  /** A channel that the format lacks is 0, or 1 for alpha. */
  public float getFloat(ByteBuffer bytes, int at, int channel) {
    return channel < channels ? decode(field(bytes, at, channel), channel) : channel == 3 ? 1 : 0;
  }

  public int getInt(ByteBuffer bytes, int at, int channel) {
    if (channel >= channels) {
      return channel == 3 ? 1 : 0;
    }
    int field = field(bytes, at, channel);
    return type == ChannelType.SINT ? Channels.signExtend(field, widths[channel]) : field;
  }

  public Vec4 get(ByteBuffer bytes, int at) {
    float x;
    float y;
    float z;
    float w;
    if (isRgba8()) {
      int texel = bytes.getInt(at);
      x = Unorm8.decode(texel, srgb);
      y = Unorm8.decode(texel >> 8, srgb);
      z = Unorm8.decode(texel >> 16, srgb);
      w = Unorm8.decode(texel >> 24, false);
    } else {
      x = getFloat(bytes, at, 0);
      y = getFloat(bytes, at, 1);
      z = getFloat(bytes, at, 2);
      w = getFloat(bytes, at, 3);
    }
    // The JIT leaves out an allocation only where one place makes it.
    return new Vec4(x, y, z, w);
  }

  public void put(ByteBuffer bytes, int at, float x, float y, float z, float w) {
    if (isRgba8()) {
      bytes.putInt(
          at,
          Unorm8.encode(x, srgb)
              | Unorm8.encode(y, srgb) << 8
              | Unorm8.encode(z, srgb) << 16
              | Unorm8.encode(w, false) << 24);
    } else {
      putFields(bytes, at, encode(x, 0), encode(y, 1), encode(z, 2), encode(w, 3));
    }
  }

  /** A value that its channel cannot hold saturates. */
  public void put(ByteBuffer bytes, int at, IVec4 value) {
    putFields(
        bytes,
        at,
        saturate(value.x(), 0),
        saturate(value.y(), 1),
        saturate(value.z(), 2),
        saturate(value.w(), 3));
  }

  /** Reads the format's channels of {@code count} texels into {@code values[from...]}. */
  public void get(ByteBuffer bytes, int at, float[] values, int from, int count) {
    int length = count * channels;
    if (width == 32) {
      words(bytes, at, length).asFloatBuffer().get(values, from, length);
    } else if (width == 16 && type == ChannelType.FLOAT) {
      for (int i = 0; i < length; i++) {
        values[from + i] = Channels.fromFloat(bytes.getChar(at + 2 * i), 16);
      }
    } else if (width == 8 && type == ChannelType.UNORM) {
      for (int i = 0; i < length; i++) {
        values[from + i] = Unorm8.decode(bytes.get(at + i), srgb && (i & 3) != 3);
      }
    } else {
      for (int texel = 0; texel < count; texel++) {
        for (int channel = 0; channel < channels; channel++) {
          values[from + texel * channels + channel] = getFloat(bytes, at + texel * size, channel);
        }
      }
    }
  }

  /** Writes {@code count} texels, from the format's channels in {@code values[from...]}. */
  public void put(ByteBuffer bytes, int at, float[] values, int from, int count) {
    int length = count * channels;
    if (width == 32) {
      words(bytes, at, length).asFloatBuffer().put(values, from, length);
    } else if (width == 16 && type == ChannelType.FLOAT) {
      for (int i = 0; i < length; i++) {
        bytes.putShort(at + 2 * i, (short) Channels.toFloat(values[from + i], 16));
      }
    } else if (width == 8 && type == ChannelType.UNORM) {
      for (int i = 0; i < length; i++) {
        bytes.put(at + i, (byte) Unorm8.encode(values[from + i], srgb && (i & 3) != 3));
      }
    } else {
      int last = channels - 1;
      for (int texel = 0, i = from; texel < count; texel++, i += channels) {
        put(
            bytes,
            at + texel * size,
            values[i],
            values[i + Math.min(1, last)],
            values[i + Math.min(2, last)],
            values[i + last]);
      }
    }
  }

  /** Like its float form, for an integer format. */
  public void get(ByteBuffer bytes, int at, int[] values, int from, int count) {
    if (width == 32) {
      words(bytes, at, count * channels).asIntBuffer().get(values, from, count * channels);
      return;
    }
    for (int texel = 0; texel < count; texel++) {
      for (int channel = 0; channel < channels; channel++) {
        values[from + texel * channels + channel] = getInt(bytes, at + texel * size, channel);
      }
    }
  }

  /** Like its float form, for an integer format. */
  public void put(ByteBuffer bytes, int at, int[] values, int from, int count) {
    if (width == 32) {
      words(bytes, at, count * channels).asIntBuffer().put(values, from, count * channels);
      return;
    }
    int last = channels - 1;
    for (int texel = 0, i = from; texel < count; texel++, i += channels) {
      put(
          bytes,
          at + texel * size,
          new IVec4(
              values[i],
              values[i + Math.min(1, last)],
              values[i + Math.min(2, last)],
              values[i + last]));
    }
  }

  private boolean isRgba8() {
    return width == 8 && channels == 4 && type == ChannelType.UNORM;
  }

  private float decode(int field, int channel) {
    int bits = widths[channel];
    if (type == ChannelType.UNORM) {
      return bits == 8
          ? Unorm8.decode(field, srgb && channel < 3)
          : Channels.fromUnorm(field, bits);
    }
    return type == ChannelType.SNORM
        ? Channels.fromSnorm(field, bits)
        : Channels.fromFloat(field, bits);
  }

  private int encode(float value, int channel) {
    if (channel >= channels) {
      return 0;
    }
    int bits = widths[channel];
    if (type == ChannelType.UNORM) {
      return bits == 8 ? Unorm8.encode(value, srgb && channel < 3) : Channels.toUnorm(value, bits);
    }
    return type == ChannelType.SNORM
        ? Channels.toSnorm(value, bits)
        : Channels.toFloat(value, bits);
  }

  private int saturate(int value, int channel) {
    if (channel >= channels) {
      return 0;
    }
    int max = Channels.mask(widths[channel]);
    return type == ChannelType.SINT
        ? Math.min(Math.max(value, ~(max >>> 1)), max >>> 1)
        : Integer.compareUnsigned(value, max) < 0 ? value : max;
  }

  private int field(ByteBuffer bytes, int at, int channel) {
    return switch (width) {
      case 8 -> bytes.get(at + channel) & 0xFF;
      case 16 -> bytes.getChar(at + 2 * channel);
      case 32 -> bytes.getInt(at + 4 * channel);
      default -> bytes.getInt(at) >>> starts[channel] & Channels.mask(widths[channel]);
    };
  }

  private void putFields(ByteBuffer bytes, int at, int x, int y, int z, int w) {
    int word = 0;
    for (int channel = 0; channel < channels; channel++) {
      int field = channel == 0 ? x : channel == 1 ? y : channel == 2 ? z : w;
      switch (width) {
        case 8 -> bytes.put(at + channel, (byte) field);
        case 16 -> bytes.putShort(at + 2 * channel, (short) field);
        case 32 -> bytes.putInt(at + 4 * channel, field);
        default -> word |= field << starts[channel];
      }
    }
    if (width == 0) {
      bytes.putInt(at, word);
    }
  }

  static ByteBuffer words(ByteBuffer bytes, int at, int count) {
    return bytes.slice(at, 4 * count).order(ByteOrder.LITTLE_ENDIAN);
  }
}
