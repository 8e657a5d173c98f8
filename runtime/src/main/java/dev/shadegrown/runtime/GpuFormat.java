package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Bgra8Unorm;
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
import dev.shadegrown.runtime.resource.FormatInfo;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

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
  public static final GpuFormat<Rgba8Unorm> RGBA8_UNORM = plain(TextureFormat.RGBA8_UNORM);

  /** {@code rgba8snorm}. */
  public static final GpuFormat<Rgba8Snorm> RGBA8_SNORM = plain(TextureFormat.RGBA8_SNORM);

  /** {@code rgba8uint}. */
  public static final GpuFormat<Rgba8Uint> RGBA8_UINT = plain(TextureFormat.RGBA8_UINT);

  /** {@code rgba8sint}. */
  public static final GpuFormat<Rgba8Sint> RGBA8_SINT = plain(TextureFormat.RGBA8_SINT);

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
  public static final GpuFormat<Rgba16Uint> RGBA16_UINT = plain(TextureFormat.RGBA16_UINT);

  /** {@code rgba16sint}. */
  public static final GpuFormat<Rgba16Sint> RGBA16_SINT = plain(TextureFormat.RGBA16_SINT);

  /** {@code rgba16float}. */
  public static final GpuFormat<Rgba16Float> RGBA16_FLOAT = plain(TextureFormat.RGBA16_FLOAT);

  /** {@code r32uint}. */
  public static final GpuFormat<R32Uint> R32_UINT = plain(TextureFormat.R32_UINT);

  /** {@code r32sint}. */
  public static final GpuFormat<R32Sint> R32_SINT = plain(TextureFormat.R32_SINT);

  /** {@code r32float}. */
  public static final GpuFormat<R32Float> R32_FLOAT = plain(TextureFormat.R32_FLOAT);

  /** {@code rg32uint}. */
  public static final GpuFormat<Rg32Uint> RG32_UINT = plain(TextureFormat.RG32_UINT);

  /** {@code rg32sint}. */
  public static final GpuFormat<Rg32Sint> RG32_SINT = plain(TextureFormat.RG32_SINT);

  /** {@code rg32float}. */
  public static final GpuFormat<Rg32Float> RG32_FLOAT = plain(TextureFormat.RG32_FLOAT);

  /** {@code rgba32uint}. */
  public static final GpuFormat<Rgba32Uint> RGBA32_UINT = plain(TextureFormat.RGBA32_UINT);

  /** {@code rgba32sint}. */
  public static final GpuFormat<Rgba32Sint> RGBA32_SINT = plain(TextureFormat.RGBA32_SINT);

  /** {@code rgba32float}. */
  public static final GpuFormat<Rgba32Float> RGBA32_FLOAT = plain(TextureFormat.RGBA32_FLOAT);

  /** {@code rgba8unorm-srgb}. */
  public static final GpuFormat<TexelFormat<Vec4>> RGBA8_UNORM_SRGB =
      plain(TextureFormat.RGBA8_UNORM_SRGB);

  /** {@code bgra8unorm}. */
  public static final GpuFormat<Bgra8Unorm> BGRA8_UNORM = plain(TextureFormat.BGRA8_UNORM);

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

  final FormatInfo info;

  private GpuFormat(FormatInfo info) {
    this.info = info;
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
    return (GpuFormat<TexelFormat<Vec4>>) named(spelling);
  }

  static GpuFormat<?> named(String spelling) {
    return ALL.computeIfAbsent(spelling, key -> new GpuFormat<>(FormatInfo.named(key)));
  }

  /** Returns WebGPU's name, such as {@code rgba8unorm}. */
  @Override
  public String toString() {
    return info.toString();
  }

  private static <F> GpuFormat<F> plain(TextureFormat format) {
    GpuFormat<F> defined = new GpuFormat<>(FormatInfo.of(format));
    ALL.put(format.spelling(), defined);
    return defined;
  }
}
