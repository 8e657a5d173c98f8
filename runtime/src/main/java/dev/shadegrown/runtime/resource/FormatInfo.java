package dev.shadegrown.runtime.resource;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.ChannelType;
import dev.shadegrown.TextureFormat;
import dev.shadegrown.reflect.BindEntry.SampleType;
import dev.shadegrown.reflect.ScalarType;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.wgpu.Enums;
import dev.shadegrown.runtime.wgpu.NativeEnum;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a texture format is, and what a device can do with it. There is one of each. */
public final class FormatInfo {
  private static final Map<TextureFormat, FormatInfo> PLAIN = new EnumMap<>(TextureFormat.class);

  private static final Map<String, FormatInfo> COMPRESSED = new ConcurrentHashMap<>();

  static {
    for (TextureFormat format : TextureFormat.values()) {
      PLAIN.put(format, new FormatInfo(format.spelling(), format, 1, 1, format.bytesPerTexel()));
    }
  }

  /** Null for a compressed format. */
  public final @Nullable TextureFormat plain;

  public final Enums.TextureFormat nativeFormat;

  final int blockWidth;

  final int blockHeight;

  /** The bytes of a block or a texel; 0 if only the device knows them. */
  final int blockBytes;

  private final String spelling;

  private FormatInfo(
      String spelling,
      @Nullable TextureFormat plain,
      int blockWidth,
      int blockHeight,
      int blockBytes) {
    this.spelling = spelling;
    nativeFormat = NativeEnum.matching(Enums.TextureFormat.class, spelling);
    this.plain = plain;
    this.blockWidth = blockWidth;
    this.blockHeight = blockHeight;
    this.blockBytes = blockBytes;
  }

  public static FormatInfo of(TextureFormat format) {
    return requireNonNull(PLAIN.get(format));
  }

  /** The format that WebGPU spells so. */
  public static FormatInfo named(String spelling) {
    for (FormatInfo format : PLAIN.values()) {
      if (format.spelling.equals(spelling)) {
        return format;
      }
    }
    return COMPRESSED.computeIfAbsent(spelling, FormatInfo::compressed);
  }

  /** Describes a BC, ETC2, EAC or ASTC format. */
  private static FormatInfo compressed(String spelling) {
    Matcher name = Pattern.compile("(bc|etc2|eac|astc-(\\d+)x(\\d+))[a-z0-9-]+").matcher(spelling);
    if (!name.matches()) {
      throw new IllegalArgumentException(
          spelling + " is no compressed format; try one such as bc7-rgba-unorm");
    }

    boolean astc = name.group(2) != null;
    int width = astc ? Integer.parseInt(name.group(2)) : 4;
    int height = astc ? Integer.parseInt(name.group(3)) : 4;
    int bytes = spelling.matches("(bc[14]|etc2-rgb8|eac-r11).*") ? 8 : 16;
    return new FormatInfo(spelling, null, width, height, bytes);
  }

  @Override
  public String toString() {
    return spelling;
  }

  @Nullable Feature feature() {
    if (plain != null) {
      return plain == TextureFormat.DEPTH32_FLOAT_STENCIL8 ? Feature.DEPTH32FLOAT_STENCIL8 : null;
    }
    return switch (spelling.charAt(0)) {
      case 'b' -> Feature.TEXTURE_COMPRESSION_BC;
      case 'e' -> Feature.TEXTURE_COMPRESSION_ETC2;
      default -> Feature.TEXTURE_COMPRESSION_ASTC;
    };
  }

  public boolean hasDepth() {
    return plain != null && plain.hasDepth();
  }

  public boolean hasStencil() {
    return plain != null && plain.hasStencil();
  }

  public boolean isColor() {
    return !hasDepth() && !hasStencil();
  }

  /** What shaders read and write. */
  public ScalarType scalar() {
    return !isInteger()
        ? ScalarType.F32
        : requireNonNull(plain).channelType() == ChannelType.SINT ? ScalarType.I32 : ScalarType.U32;
  }

  public boolean isInteger() {
    return plain != null
        && (plain.channelType() == ChannelType.UINT || plain.channelType() == ChannelType.SINT);
  }

  /** What a colour target of this format counts towards the bytes of a pixel. */
  public int targetBytes() {
    TextureFormat format = requireNonNull(plain);
    return format.channels() > 2
            && blockBytes == 4
            && format != TextureFormat.RGBA8_UINT
            && format != TextureFormat.RGBA8_SINT
        ? 8
        : blockBytes;
  }

  public int targetAlignment() {
    return spelling.contains("10") ? 4 : blockBytes / requireNonNull(plain).channels();
  }

  boolean isStorage(Set<Feature> features) {
    return plain != null
        && switch (plain) {
          case RGBA8_UNORM,
              RGBA8_SNORM,
              RGBA8_UINT,
              RGBA8_SINT,
              RGBA16_UINT,
              RGBA16_SINT,
              RGBA16_FLOAT,
              R32_UINT,
              R32_SINT,
              R32_FLOAT,
              RG32_UINT,
              RG32_SINT,
              RG32_FLOAT,
              RGBA32_UINT,
              RGBA32_SINT,
              RGBA32_FLOAT ->
              true;
          case BGRA8_UNORM -> features.contains(Feature.BGRA8UNORM_STORAGE);
          default -> false;
        };
  }

  /** The format with the same bytes that is sRGB or is not; this one if there is no other. */
  public FormatInfo withSrgb(boolean on) {
    String linear = spelling.replace("-srgb", "");
    boolean paired = linear.matches("(rgba8|bgra8|bc[1237]-rgba-|etc2-.*|astc-.*)unorm");
    return named(on && paired ? linear + "-srgb" : linear);
  }

  /** Whether the runtime can fill mip levels of it from the first. */
  public boolean canGenerateMipmaps(Set<Feature> features) {
    return isColor() && !isInteger() && isRenderable(features);
  }

  boolean isRenderable(Set<Feature> features) {
    return plain != null
        && plain.channelType() != ChannelType.SNORM
        && plain != TextureFormat.RGB9E5_UFLOAT
        && (plain != TextureFormat.RG11B10_UFLOAT
            || features.contains(Feature.RG11B10UFLOAT_RENDERABLE));
  }

  public boolean samplesAs(SampleType type, Set<Feature> features) {
    return switch (type) {
      case DEPTH -> hasDepth();
      case SINT -> plain != null && plain.channelType() == ChannelType.SINT;
      case UINT -> plain != null && plain.channelType() == ChannelType.UINT;
      case UNFILTERABLE_FLOAT -> !isInteger();
      case FLOAT ->
          plain == null
              || plain.isFilterable()
              || (isColor() && !isInteger() && features.contains(Feature.FLOAT32_FILTERABLE));
    };
  }
}
