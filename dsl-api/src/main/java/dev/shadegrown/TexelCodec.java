package dev.shadegrown;

import dev.shadegrown.internal.Channels;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/** Reads and writes the channels of one format's texels, as the GPU lays them out. */
final class TexelCodec {
  private final TextureFormat format;
  private final boolean srgb;
  private final int[] widths;
  private final int[] starts;

  TexelCodec(TextureFormat format) {
    if (format.bytesPerTexel() == 0
        || format.hasStencil()
        || format == TextureFormat.RGB9E5_UFLOAT) {
      throw new IllegalArgumentException(
          format.spelling()
              + " textures exist only on a GPU; use a format such as rgba16float or depth32float");
    }
    this.format = format;
    srgb = format.isSrgb();
    widths =
        switch (format) {
          case RGB10A2_UINT, RGB10A2_UNORM -> new int[] {10, 10, 10, 2};
          case RG11B10_UFLOAT -> new int[] {11, 11, 10};
          default ->
              IntStream.range(0, format.channels())
                  .map(channel -> 8 * format.bytesPerTexel() / format.channels())
                  .toArray();
        };
    starts = new int[widths.length];
    for (int channel = 1; channel < widths.length; channel++) {
      starts[channel] = starts[channel - 1] + widths[channel - 1];
    }
    if (format.spelling().startsWith("bgra")) {
      starts[0] = 16;
      starts[2] = 0;
    }
  }

  /** A channel that the format lacks is 0, or 1 for alpha. */
  float getFloat(ByteBuffer bytes, int texel, int channel) {
    if (channel >= widths.length) {
      return channel == 3 ? 1 : 0;
    }
    int field = field(bytes, texel, channel);
    float value =
        switch (format.channelType()) {
          case UNORM -> Channels.fromUnorm(field, widths[channel]);
          case SNORM -> Channels.fromSnorm(field, widths[channel]);
          default -> Channels.fromFloat(field, widths[channel]);
        };
    return srgb && channel < 3 ? Channels.fromSrgb(value) : value;
  }

  int getInt(ByteBuffer bytes, int texel, int channel) {
    if (channel >= widths.length) {
      return channel == 3 ? 1 : 0;
    }
    int field = field(bytes, texel, channel);
    return format.channelType() == ChannelType.SINT
        ? Channels.signExtend(field, widths[channel])
        : field;
  }

  void putFloat(ByteBuffer bytes, int texel, int channel, float value) {
    if (channel < widths.length) {
      int field =
          switch (format.channelType()) {
            case UNORM ->
                Channels.toUnorm(
                    srgb && channel < 3 ? Channels.toSrgb(value) : value, widths[channel]);
            case SNORM -> Channels.toSnorm(value, widths[channel]);
            default -> Channels.toFloat(value, widths[channel]);
          };
      putField(bytes, texel, channel, field);
    }
  }

  /** A value that the channel cannot hold saturates. */
  void putInt(ByteBuffer bytes, int texel, int channel, int value) {
    if (channel < widths.length) {
      int max = Channels.mask(widths[channel]);
      int field =
          format.channelType() == ChannelType.SINT
              ? Math.min(Math.max(value, ~(max >>> 1)), max >>> 1)
              : Scalars.minUnsigned(value, max);
      putField(bytes, texel, channel, field);
    }
  }

  private int field(ByteBuffer bytes, int texel, int channel) {
    int start = texel * format.bytesPerTexel();
    return switch (widths[channel]) {
      case 8 -> bytes.get(start + starts[channel] / 8) & 0xFF;
      case 16 -> bytes.getChar(start + starts[channel] / 8);
      case 32 -> bytes.getInt(start + starts[channel] / 8);
      default -> Scalars.extractBits(bytes.getInt(start), starts[channel], widths[channel], false);
    };
  }

  private void putField(ByteBuffer bytes, int texel, int channel, int field) {
    int start = texel * format.bytesPerTexel();
    switch (widths[channel]) {
      case 8 -> bytes.put(start + starts[channel] / 8, (byte) field);
      case 16 -> bytes.putShort(start + starts[channel] / 8, (short) field);
      case 32 -> bytes.putInt(start + starts[channel] / 8, field);
      default ->
          bytes.putInt(
              start,
              Scalars.insertBits(bytes.getInt(start), field, starts[channel], widths[channel]));
    }
  }
}
