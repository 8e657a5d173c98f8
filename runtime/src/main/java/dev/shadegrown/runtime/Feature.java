package dev.shadegrown.runtime;

import dev.shadegrown.runtime.wgpu.Enums.FeatureName;
import dev.shadegrown.runtime.wgpu.NativeEnum;
import java.util.Locale;

/** Something that only some devices can do. A {@link Gpu} has all that its adapter offers. */
public enum Feature {
  /** {@link DrawState#unclippedDepth}. */
  DEPTH_CLIP_CONTROL,
  /** {@link GpuFormat#DEPTH32_FLOAT_STENCIL8}. */
  DEPTH32FLOAT_STENCIL8,
  /** {@link Gpu#profile}. */
  TIMESTAMP_QUERY,
  /** The BC texture formats. */
  TEXTURE_COMPRESSION_BC,
  /** The ETC2 and EAC texture formats. */
  TEXTURE_COMPRESSION_ETC2,
  /** The ASTC texture formats. */
  TEXTURE_COMPRESSION_ASTC,
  /** A first instance other than 0 in an indirect draw. */
  INDIRECT_FIRST_INSTANCE,
  /** {@code f16} in shaders. */
  SHADER_F16,
  /** Rendering to {@link GpuFormat#RG11B10_UFLOAT}. */
  RG11B10UFLOAT_RENDERABLE,
  /** {@link GpuFormat#BGRA8_UNORM} as a storage texture. */
  BGRA8UNORM_STORAGE,
  /** Filtering 32-bit float textures. */
  FLOAT32_FILTERABLE,
  /** {@code @BlendSource} in shaders. */
  DUAL_SOURCE_BLENDING,
  /** {@code @PrimitiveIndex} in shaders. */
  PRIMITIVE_INDEX,
  /** Subgroup operations. */
  SUBGROUPS,
  /** A {@code double} in the device's own arithmetic, if it also has {@link #SHADER_INT64}. */
  SHADER_F64,
  /** A {@code long} in the device's own arithmetic. */
  SHADER_INT64,
  /** What the adapter can do with each format beyond WebGPU's rules, such as 8 samples a pixel. */
  ADAPTER_FORMATS,
  /** Shaders on the host's memory, with which {@link Gpu#run} speeds up elementwise entries. */
  MAPPABLE_BUFFERS,
  /** Writes to storage from the vertex stage, by which a vertex entry reports a failed check. */
  VERTEX_WRITABLE_STORAGE,
  /** Values that travel inside a draw's command, by which draws with plain values are cheaper. */
  PUSH_CONSTANTS;

  /** Returns WebGPU's name, such as {@code shader-f16}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  int nativeValue() {
    return switch (this) {
      case PRIMITIVE_INDEX -> 0x0003001F;
      case SUBGROUPS -> 0x00030021;
      case SHADER_F64 -> 0x0003001D;
      case SHADER_INT64 -> 0x00030026;
      case ADAPTER_FORMATS -> 0x00030002;
      case MAPPABLE_BUFFERS -> 0x0003000E;
      case VERTEX_WRITABLE_STORAGE -> 0x00030005;
      case PUSH_CONSTANTS -> 0x00030001;
      default -> NativeEnum.matching(FeatureName.class, this).value();
    };
  }
}
