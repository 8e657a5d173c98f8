package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Bgra8Unorm;
import dev.shadegrown.ChannelType;
import dev.shadegrown.IVec4;
import dev.shadegrown.R32Float;
import dev.shadegrown.R32Sint;
import dev.shadegrown.R32Uint;
import dev.shadegrown.Rg32Float;
import dev.shadegrown.Rg32Sint;
import dev.shadegrown.Rg32Uint;
import dev.shadegrown.Rgba16Float;
import dev.shadegrown.Rgba16Sint;
import dev.shadegrown.Rgba16Uint;
import dev.shadegrown.Rgba32Float;
import dev.shadegrown.Rgba32Sint;
import dev.shadegrown.Rgba32Uint;
import dev.shadegrown.Rgba8Sint;
import dev.shadegrown.Rgba8Snorm;
import dev.shadegrown.Rgba8Uint;
import dev.shadegrown.Rgba8Unorm;
import dev.shadegrown.StorageFormat;
import dev.shadegrown.TexelFormat;
import dev.shadegrown.TextureFormat;
import dev.shadegrown.UVec4;
import dev.shadegrown.Vec4;
import dev.shadegrown.reflect.BindEntry.SampleType;
import dev.shadegrown.reflect.ScalarType;
import dev.shadegrown.runtime.wgpu.Enums;
import dev.shadegrown.runtime.wgpu.NativeEnum;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The format of a texture on the device.
 *
 * @param <F> the format as a type, by which javac checks a binding: a storage format such as {@code
 *     Rgba8Unorm}, {@link Depth}, or else only the vector that shaders read
 */
@SuppressWarnings("UnusedTypeParameter") // It only carries the type to the textures.
public final class GpuFormat<F> {
  /** The type of every format that holds depth. */
  public static final class Depth implements TexelFormat<Vec4> {
    private Depth() {}
  }

  private static final Map<String, GpuFormat<?>> ALL = new ConcurrentHashMap<>();

  /** {@code r8unorm}. */
  public static final GpuFormat<TexelFormat<Vec4>> R8_UNORM = plain(TextureFormat.R8_UNORM);

  /** {@code r8snorm}. */
  public static final GpuFormat<TexelFormat<Vec4>> R8_SNORM = plain(TextureFormat.R8_SNORM);

  /** {@code r8uint}. */
  public static final GpuFormat<TexelFormat<UVec4>> R8_UINT = plain(TextureFormat.R8_UINT);

  /** {@code r8sint}. */
  public static final GpuFormat<TexelFormat<IVec4>> R8_SINT = plain(TextureFormat.R8_SINT);

  /** {@code rg8unorm}. */
  public static final GpuFormat<TexelFormat<Vec4>> RG8_UNORM = plain(TextureFormat.RG8_UNORM);

  /** {@code rg8snorm}. */
  public static final GpuFormat<TexelFormat<Vec4>> RG8_SNORM = plain(TextureFormat.RG8_SNORM);

  /** {@code rg8uint}. */
  public static final GpuFormat<TexelFormat<UVec4>> RG8_UINT = plain(TextureFormat.RG8_UINT);

  /** {@code rg8sint}. */
  public static final GpuFormat<TexelFormat<IVec4>> RG8_SINT = plain(TextureFormat.RG8_SINT);

  /** {@code rgba8unorm}. */
  public static final GpuFormat<Rgba8Unorm> RGBA8_UNORM = storage(TextureFormat.RGBA8_UNORM);

  /** {@code rgba8snorm}. */
  public static final GpuFormat<Rgba8Snorm> RGBA8_SNORM = storage(TextureFormat.RGBA8_SNORM);

  /** {@code rgba8uint}. */
  public static final GpuFormat<Rgba8Uint> RGBA8_UINT = storage(TextureFormat.RGBA8_UINT);

  /** {@code rgba8sint}. */
  public static final GpuFormat<Rgba8Sint> RGBA8_SINT = storage(TextureFormat.RGBA8_SINT);

  /** {@code r16uint}. */
  public static final GpuFormat<TexelFormat<UVec4>> R16_UINT = plain(TextureFormat.R16_UINT);

  /** {@code r16sint}. */
  public static final GpuFormat<TexelFormat<IVec4>> R16_SINT = plain(TextureFormat.R16_SINT);

  /** {@code r16float}. */
  public static final GpuFormat<TexelFormat<Vec4>> R16_FLOAT = plain(TextureFormat.R16_FLOAT);

  /** {@code rg16uint}. */
  public static final GpuFormat<TexelFormat<UVec4>> RG16_UINT = plain(TextureFormat.RG16_UINT);

  /** {@code rg16sint}. */
  public static final GpuFormat<TexelFormat<IVec4>> RG16_SINT = plain(TextureFormat.RG16_SINT);

  /** {@code rg16float}. */
  public static final GpuFormat<TexelFormat<Vec4>> RG16_FLOAT = plain(TextureFormat.RG16_FLOAT);

  /** {@code rgba16uint}. */
  public static final GpuFormat<Rgba16Uint> RGBA16_UINT = storage(TextureFormat.RGBA16_UINT);

  /** {@code rgba16sint}. */
  public static final GpuFormat<Rgba16Sint> RGBA16_SINT = storage(TextureFormat.RGBA16_SINT);

  /** {@code rgba16float}. */
  public static final GpuFormat<Rgba16Float> RGBA16_FLOAT = storage(TextureFormat.RGBA16_FLOAT);

  /** {@code r32uint}. */
  public static final GpuFormat<R32Uint> R32_UINT = storage(TextureFormat.R32_UINT);

  /** {@code r32sint}. */
  public static final GpuFormat<R32Sint> R32_SINT = storage(TextureFormat.R32_SINT);

  /** {@code r32float}. */
  public static final GpuFormat<R32Float> R32_FLOAT = storage(TextureFormat.R32_FLOAT);

  /** {@code rg32uint}. */
  public static final GpuFormat<Rg32Uint> RG32_UINT = storage(TextureFormat.RG32_UINT);

  /** {@code rg32sint}. */
  public static final GpuFormat<Rg32Sint> RG32_SINT = storage(TextureFormat.RG32_SINT);

  /** {@code rg32float}. */
  public static final GpuFormat<Rg32Float> RG32_FLOAT = storage(TextureFormat.RG32_FLOAT);

  /** {@code rgba32uint}. */
  public static final GpuFormat<Rgba32Uint> RGBA32_UINT = storage(TextureFormat.RGBA32_UINT);

  /** {@code rgba32sint}. */
  public static final GpuFormat<Rgba32Sint> RGBA32_SINT = storage(TextureFormat.RGBA32_SINT);

  /** {@code rgba32float}. */
  public static final GpuFormat<Rgba32Float> RGBA32_FLOAT = storage(TextureFormat.RGBA32_FLOAT);

  /** {@code rgba8unorm-srgb}. */
  public static final GpuFormat<TexelFormat<Vec4>> RGBA8_UNORM_SRGB =
      plain(TextureFormat.RGBA8_UNORM_SRGB);

  /** {@code bgra8unorm}. */
  public static final GpuFormat<Bgra8Unorm> BGRA8_UNORM = storage(TextureFormat.BGRA8_UNORM);

  /** {@code bgra8unorm-srgb}. */
  public static final GpuFormat<TexelFormat<Vec4>> BGRA8_UNORM_SRGB =
      plain(TextureFormat.BGRA8_UNORM_SRGB);

  /** {@code rgb10a2uint}. */
  public static final GpuFormat<TexelFormat<UVec4>> RGB10A2_UINT =
      plain(TextureFormat.RGB10A2_UINT);

  /** {@code rgb10a2unorm}. */
  public static final GpuFormat<TexelFormat<Vec4>> RGB10A2_UNORM =
      plain(TextureFormat.RGB10A2_UNORM);

  /** {@code rg11b10ufloat}. */
  public static final GpuFormat<TexelFormat<Vec4>> RG11B10_UFLOAT =
      plain(TextureFormat.RG11B10_UFLOAT);

  /** {@code rgb9e5ufloat}. */
  public static final GpuFormat<TexelFormat<Vec4>> RGB9E5_UFLOAT =
      plain(TextureFormat.RGB9E5_UFLOAT);

  /** {@code stencil8}. */
  public static final GpuFormat<TexelFormat<UVec4>> STENCIL8 = plain(TextureFormat.STENCIL8);

  /** {@code depth16unorm}. */
  public static final GpuFormat<Depth> DEPTH16_UNORM = plain(TextureFormat.DEPTH16_UNORM);

  /** {@code depth24plus}. */
  public static final GpuFormat<Depth> DEPTH24_PLUS = plain(TextureFormat.DEPTH24_PLUS);

  /** {@code depth24plus-stencil8}. */
  public static final GpuFormat<Depth> DEPTH24_PLUS_STENCIL8 =
      plain(TextureFormat.DEPTH24_PLUS_STENCIL8);

  /** {@code depth32float}. */
  public static final GpuFormat<Depth> DEPTH32_FLOAT = plain(TextureFormat.DEPTH32_FLOAT);

  /** {@code depth32float-stencil8}. */
  public static final GpuFormat<Depth> DEPTH32_FLOAT_STENCIL8 =
      plain(TextureFormat.DEPTH32_FLOAT_STENCIL8);

  /** Null for a compressed format. */
  final @Nullable TextureFormat plain;

  final int blockWidth;
  final int blockHeight;

  /** The bytes of a block or a texel; 0 if only the device knows them. */
  final int blockBytes;

  final Enums.TextureFormat nativeFormat;
  private final String spelling;
  private final boolean storage;

  private GpuFormat(
      String spelling,
      @Nullable TextureFormat plain,
      boolean storage,
      int blockWidth,
      int blockHeight,
      int blockBytes) {
    this.spelling = spelling;
    nativeFormat = NativeEnum.matching(Enums.TextureFormat.class, spelling);
    this.plain = plain;
    this.storage = storage;
    this.blockWidth = blockWidth;
    this.blockHeight = blockHeight;
    this.blockBytes = blockBytes;
  }

  /**
   * Returns the format that a storage format type, such as {@code Rgba8Unorm.class}, stands for.
   */
  @SuppressWarnings("unchecked") // Each such constant has that type.
  public static <F extends StorageFormat<?>> GpuFormat<F> of(Class<F> type) {
    return (GpuFormat<F>) of(TextureFormat.of(type));
  }

  /** Returns the format of a texture on the JVM. */
  public static GpuFormat<?> of(TextureFormat format) {
    return requireNonNull(ALL.get(format.spelling()));
  }

  /**
   * Returns a BC, ETC2, EAC or ASTC format.
   *
   * @param spelling WebGPU's, such as {@code bc7-rgba-unorm} or {@code astc-6x6-unorm-srgb}
   */
  @SuppressWarnings("unchecked") // Only compressed formats have such names.
  public static GpuFormat<TexelFormat<Vec4>> compressed(String spelling) {
    Matcher name = Pattern.compile("(bc|etc2|eac|astc-(\\d+)x(\\d+))[a-z0-9-]+").matcher(spelling);
    if (!name.matches()) {
      throw new IllegalArgumentException(
          spelling + " is no compressed format; try one such as bc7-rgba-unorm");
    }

    boolean astc = name.group(2) != null;
    int width = astc ? Integer.parseInt(name.group(2)) : 4;
    int height = astc ? Integer.parseInt(name.group(3)) : 4;
    int bytes = spelling.matches("(bc[14]|etc2-rgb8|eac-r11).*") ? 8 : 16;
    return (GpuFormat<TexelFormat<Vec4>>)
        ALL.computeIfAbsent(
            spelling, key -> new GpuFormat<>(key, null, false, width, height, bytes));
  }

  /** Returns WebGPU's name, such as {@code rgba8unorm}. */
  @Override
  public String toString() {
    return spelling;
  }

  private static <F> GpuFormat<F> plain(TextureFormat format) {
    return define(format, false);
  }

  private static <F> GpuFormat<F> storage(TextureFormat format) {
    return define(format, true);
  }

  private static <F> GpuFormat<F> define(TextureFormat format, boolean storage) {
    GpuFormat<F> defined =
        new GpuFormat<>(format.spelling(), format, storage, 1, 1, format.bytesPerTexel());
    ALL.put(format.spelling(), defined);
    return defined;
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

  boolean hasDepth() {
    return plain != null && plain.hasDepth();
  }

  boolean hasStencil() {
    return plain != null && plain.hasStencil();
  }

  boolean isColor() {
    return !hasDepth() && !hasStencil();
  }

  /** What shaders read and write. */
  ScalarType scalar() {
    return !isInteger()
        ? ScalarType.F32
        : requireNonNull(plain).channelType() == ChannelType.SINT ? ScalarType.I32 : ScalarType.U32;
  }

  boolean isInteger() {
    return plain != null
        && (plain.channelType() == ChannelType.UINT || plain.channelType() == ChannelType.SINT);
  }

  /** What a colour target of this format counts towards the bytes of a pixel. */
  int targetBytes() {
    TextureFormat format = requireNonNull(plain);
    return format.channels() > 2
            && blockBytes == 4
            && format != TextureFormat.RGBA8_UINT
            && format != TextureFormat.RGBA8_SINT
        ? 8
        : blockBytes;
  }

  int targetAlignment() {
    return spelling.contains("10") ? 4 : blockBytes / requireNonNull(plain).channels();
  }

  boolean isStorage(Set<Feature> features) {
    return storage
        && (plain != TextureFormat.BGRA8_UNORM || features.contains(Feature.BGRA8UNORM_STORAGE));
  }

  boolean isRenderable(Set<Feature> features) {
    return plain != null
        && plain.channelType() != ChannelType.SNORM
        && plain != TextureFormat.RGB9E5_UFLOAT
        && (plain != TextureFormat.RG11B10_UFLOAT
            || features.contains(Feature.RG11B10UFLOAT_RENDERABLE));
  }

  boolean samplesAs(SampleType type, Set<Feature> features) {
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
