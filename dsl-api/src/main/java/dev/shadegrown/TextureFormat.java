package dev.shadegrown;

import java.util.Arrays;

/** WebGPU's uncompressed texture formats. */
public enum TextureFormat {
  /** {@code r8unorm}. */
  R8_UNORM("r8unorm", 1, 1, ChannelType.UNORM),
  /** {@code r8snorm}. */
  R8_SNORM("r8snorm", 1, 1, ChannelType.SNORM),
  /** {@code r8uint}. */
  R8_UINT("r8uint", 1, 1, ChannelType.UINT),
  /** {@code r8sint}. */
  R8_SINT("r8sint", 1, 1, ChannelType.SINT),
  /** {@code rg8unorm}. */
  RG8_UNORM("rg8unorm", 2, 2, ChannelType.UNORM),
  /** {@code rg8snorm}. */
  RG8_SNORM("rg8snorm", 2, 2, ChannelType.SNORM),
  /** {@code rg8uint}. */
  RG8_UINT("rg8uint", 2, 2, ChannelType.UINT),
  /** {@code rg8sint}. */
  RG8_SINT("rg8sint", 2, 2, ChannelType.SINT),
  /** {@code rgba8unorm}. */
  RGBA8_UNORM("rgba8unorm", 4, 4, ChannelType.UNORM),
  /** {@code rgba8snorm}. */
  RGBA8_SNORM("rgba8snorm", 4, 4, ChannelType.SNORM),
  /** {@code rgba8uint}. */
  RGBA8_UINT("rgba8uint", 4, 4, ChannelType.UINT),
  /** {@code rgba8sint}. */
  RGBA8_SINT("rgba8sint", 4, 4, ChannelType.SINT),
  /** {@code r16uint}. */
  R16_UINT("r16uint", 1, 2, ChannelType.UINT),
  /** {@code r16sint}. */
  R16_SINT("r16sint", 1, 2, ChannelType.SINT),
  /** {@code r16float}. */
  R16_FLOAT("r16float", 1, 2, ChannelType.FLOAT),
  /** {@code rg16uint}. */
  RG16_UINT("rg16uint", 2, 4, ChannelType.UINT),
  /** {@code rg16sint}. */
  RG16_SINT("rg16sint", 2, 4, ChannelType.SINT),
  /** {@code rg16float}. */
  RG16_FLOAT("rg16float", 2, 4, ChannelType.FLOAT),
  /** {@code rgba16uint}. */
  RGBA16_UINT("rgba16uint", 4, 8, ChannelType.UINT),
  /** {@code rgba16sint}. */
  RGBA16_SINT("rgba16sint", 4, 8, ChannelType.SINT),
  /** {@code rgba16float}. */
  RGBA16_FLOAT("rgba16float", 4, 8, ChannelType.FLOAT),
  /** {@code r32uint}. */
  R32_UINT("r32uint", 1, 4, ChannelType.UINT),
  /** {@code r32sint}. */
  R32_SINT("r32sint", 1, 4, ChannelType.SINT),
  /** {@code r32float}. */
  R32_FLOAT("r32float", 1, 4, ChannelType.FLOAT),
  /** {@code rg32uint}. */
  RG32_UINT("rg32uint", 2, 8, ChannelType.UINT),
  /** {@code rg32sint}. */
  RG32_SINT("rg32sint", 2, 8, ChannelType.SINT),
  /** {@code rg32float}. */
  RG32_FLOAT("rg32float", 2, 8, ChannelType.FLOAT),
  /** {@code rgba32uint}. */
  RGBA32_UINT("rgba32uint", 4, 16, ChannelType.UINT),
  /** {@code rgba32sint}. */
  RGBA32_SINT("rgba32sint", 4, 16, ChannelType.SINT),
  /** {@code rgba32float}. */
  RGBA32_FLOAT("rgba32float", 4, 16, ChannelType.FLOAT),
  /** {@code rgba8unorm-srgb}. */
  RGBA8_UNORM_SRGB("rgba8unorm-srgb", 4, 4, ChannelType.UNORM),
  /** {@code bgra8unorm}. */
  BGRA8_UNORM("bgra8unorm", 4, 4, ChannelType.UNORM),
  /** {@code bgra8unorm-srgb}. */
  BGRA8_UNORM_SRGB("bgra8unorm-srgb", 4, 4, ChannelType.UNORM),
  /** {@code rgb10a2uint}. */
  RGB10A2_UINT("rgb10a2uint", 4, 4, ChannelType.UINT),
  /** {@code rgb10a2unorm}. */
  RGB10A2_UNORM("rgb10a2unorm", 4, 4, ChannelType.UNORM),
  /** {@code rg11b10ufloat}. */
  RG11B10_UFLOAT("rg11b10ufloat", 3, 4, ChannelType.FLOAT),
  /** {@code rgb9e5ufloat}. */
  RGB9E5_UFLOAT("rgb9e5ufloat", 3, 4, ChannelType.FLOAT),
  /** {@code stencil8}. */
  STENCIL8("stencil8", 1, 1, ChannelType.UINT),
  /** {@code depth16unorm}. */
  DEPTH16_UNORM("depth16unorm", 1, 2, ChannelType.UNORM),
  /** {@code depth24plus}. */
  DEPTH24_PLUS("depth24plus", 1, 0, ChannelType.UNORM),
  /** {@code depth24plus-stencil8}. */
  DEPTH24_PLUS_STENCIL8("depth24plus-stencil8", 1, 0, ChannelType.UNORM),
  /** {@code depth32float}. */
  DEPTH32_FLOAT("depth32float", 1, 4, ChannelType.FLOAT),
  /** {@code depth32float-stencil8}. */
  DEPTH32_FLOAT_STENCIL8("depth32float-stencil8", 1, 0, ChannelType.FLOAT);

  private final String spelling;
  private final int channels;
  private final int bytesPerTexel;
  private final ChannelType channelType;

  TextureFormat(String spelling, int channels, int bytesPerTexel, ChannelType channelType) {
    this.spelling = spelling;
    this.channels = channels;
    this.bytesPerTexel = bytesPerTexel;
    this.channelType = channelType;
  }

  /**
   * Returns the format that a storage format type, such as {@code Rgba8Unorm.class}, stands for.
   */
  public static TextureFormat of(Class<? extends StorageFormat<?>> type) {
    return of(type.getSimpleName());
  }

  /** Returns the format with this WebGPU spelling, in any case. */
  public static TextureFormat of(String spelling) {
    return Arrays.stream(values())
        .filter(format -> format.spelling.equalsIgnoreCase(spelling))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException(spelling + " is no WebGPU texture format"));
  }

  /** Returns WebGPU's name for the format, such as {@code rgba8unorm}. */
  public String spelling() {
    return spelling;
  }

  /** Returns the number of channels, from 1 to 4. */
  public int channels() {
    return channels;
  }

  /** Returns the bytes of one texel, or 0 if only the device knows its layout. */
  public int bytesPerTexel() {
    return bytesPerTexel;
  }

  /** Returns how the bits of each channel are read. */
  public ChannelType channelType() {
    return channelType;
  }

  /** Returns whether colours are stored sRGB-encoded, and are linear in shaders. */
  public boolean isSrgb() {
    return spelling.endsWith("-srgb");
  }

  /** Returns whether the format holds depth. */
  public boolean hasDepth() {
    return spelling.startsWith("depth");
  }

  /** Returns whether the format holds a stencil. */
  public boolean hasStencil() {
    return spelling.endsWith("stencil8");
  }

  /** Returns whether every device can read the format through a {@link Sampler}. */
  public boolean isFilterable() {
    return switch (channelType) {
      case UINT, SINT -> false;
      case UNORM, SNORM, FLOAT -> !hasDepth() && bytesPerTexel < 4 * channels;
    };
  }
}
