package dev.shadegrown;

import java.util.Locale;

/** How a vertex attribute is stored in its buffer. */
public enum VertexFormat {
  /** {@code uint8}. */
  UINT8(ChannelType.UINT, 1, 1),
  /** {@code uint8x2}. */
  UINT8X2(ChannelType.UINT, 2, 1),
  /** {@code uint8x4}. */
  UINT8X4(ChannelType.UINT, 4, 1),
  /** {@code sint8}. */
  SINT8(ChannelType.SINT, 1, 1),
  /** {@code sint8x2}. */
  SINT8X2(ChannelType.SINT, 2, 1),
  /** {@code sint8x4}. */
  SINT8X4(ChannelType.SINT, 4, 1),
  /** {@code unorm8}. */
  UNORM8(ChannelType.UNORM, 1, 1),
  /** {@code unorm8x2}. */
  UNORM8X2(ChannelType.UNORM, 2, 1),
  /** {@code unorm8x4}. */
  UNORM8X4(ChannelType.UNORM, 4, 1),
  /** {@code snorm8}. */
  SNORM8(ChannelType.SNORM, 1, 1),
  /** {@code snorm8x2}. */
  SNORM8X2(ChannelType.SNORM, 2, 1),
  /** {@code snorm8x4}. */
  SNORM8X4(ChannelType.SNORM, 4, 1),
  /** {@code uint16}. */
  UINT16(ChannelType.UINT, 1, 2),
  /** {@code uint16x2}. */
  UINT16X2(ChannelType.UINT, 2, 2),
  /** {@code uint16x4}. */
  UINT16X4(ChannelType.UINT, 4, 2),
  /** {@code sint16}. */
  SINT16(ChannelType.SINT, 1, 2),
  /** {@code sint16x2}. */
  SINT16X2(ChannelType.SINT, 2, 2),
  /** {@code sint16x4}. */
  SINT16X4(ChannelType.SINT, 4, 2),
  /** {@code unorm16}. */
  UNORM16(ChannelType.UNORM, 1, 2),
  /** {@code unorm16x2}. */
  UNORM16X2(ChannelType.UNORM, 2, 2),
  /** {@code unorm16x4}. */
  UNORM16X4(ChannelType.UNORM, 4, 2),
  /** {@code snorm16}. */
  SNORM16(ChannelType.SNORM, 1, 2),
  /** {@code snorm16x2}. */
  SNORM16X2(ChannelType.SNORM, 2, 2),
  /** {@code snorm16x4}. */
  SNORM16X4(ChannelType.SNORM, 4, 2),
  /** {@code float16}. */
  FLOAT16(ChannelType.FLOAT, 1, 2),
  /** {@code float16x2}. */
  FLOAT16X2(ChannelType.FLOAT, 2, 2),
  /** {@code float16x4}. */
  FLOAT16X4(ChannelType.FLOAT, 4, 2),
  /** {@code float32}. */
  FLOAT32(ChannelType.FLOAT, 1, 4),
  /** {@code float32x2}. */
  FLOAT32X2(ChannelType.FLOAT, 2, 4),
  /** {@code float32x3}. */
  FLOAT32X3(ChannelType.FLOAT, 3, 4),
  /** {@code float32x4}. */
  FLOAT32X4(ChannelType.FLOAT, 4, 4),
  /** {@code uint32}. */
  UINT32(ChannelType.UINT, 1, 4),
  /** {@code uint32x2}. */
  UINT32X2(ChannelType.UINT, 2, 4),
  /** {@code uint32x3}. */
  UINT32X3(ChannelType.UINT, 3, 4),
  /** {@code uint32x4}. */
  UINT32X4(ChannelType.UINT, 4, 4),
  /** {@code sint32}. */
  SINT32(ChannelType.SINT, 1, 4),
  /** {@code sint32x2}. */
  SINT32X2(ChannelType.SINT, 2, 4),
  /** {@code sint32x3}. */
  SINT32X3(ChannelType.SINT, 3, 4),
  /** {@code sint32x4}. */
  SINT32X4(ChannelType.SINT, 4, 4);

  private final ChannelType channelType;
  private final int channels;
  private final int bytesPerChannel;

  VertexFormat(ChannelType channelType, int channels, int bytesPerChannel) {
    this.channelType = channelType;
    this.channels = channels;
    this.bytesPerChannel = bytesPerChannel;
  }

  /** Returns WebGPU's name for the format, such as {@code unorm8x4}. */
  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns how the bits of each channel are read. */
  public ChannelType channelType() {
    return channelType;
  }

  /** Returns the number of channels, from 1 to 4. */
  public int channels() {
    return channels;
  }

  /** Returns the bytes of one channel: 1, 2 or 4. */
  public int bytesPerChannel() {
    return bytesPerChannel;
  }

  /** Returns the bytes of the whole attribute. */
  public int bytes() {
    return channels * bytesPerChannel;
  }
}
