package dev.shadegrown.runtime.wgpu;

/** The C enums that the runtime uses. Each lists its constants from the value 0 up. */
public final class Enums {
  private Enums() {}

  public enum AdapterType implements NativeEnum {
    UNDEFINED,
    DISCRETE_GPU,
    INTEGRATED_GPU,
    CPU,
    UNKNOWN
  }

  public enum AddressMode implements NativeEnum {
    UNDEFINED,
    CLAMP_TO_EDGE,
    REPEAT,
    MIRROR_REPEAT
  }

  public enum BackendType implements NativeEnum {
    UNDEFINED,
    NULL,
    WEBGPU,
    D3D11,
    D3D12,
    METAL,
    VULKAN,
    OPENGL,
    OPENGLES
  }

  public enum BlendFactor implements NativeEnum {
    UNDEFINED,
    ZERO,
    ONE,
    SRC,
    ONE_MINUS_SRC,
    SRC_ALPHA,
    ONE_MINUS_SRC_ALPHA,
    DST,
    ONE_MINUS_DST,
    DST_ALPHA,
    ONE_MINUS_DST_ALPHA,
    SRC_ALPHA_SATURATED,
    CONSTANT,
    ONE_MINUS_CONSTANT,
    SRC1,
    ONE_MINUS_SRC1,
    SRC1_ALPHA,
    ONE_MINUS_SRC1_ALPHA
  }

  public enum BlendOperation implements NativeEnum {
    UNDEFINED,
    ADD,
    SUBTRACT,
    REVERSE_SUBTRACT,
    MIN,
    MAX
  }

  public enum BufferBindingType implements NativeEnum {
    BINDING_NOT_USED,
    UNDEFINED,
    UNIFORM,
    STORAGE,
    READ_ONLY_STORAGE
  }

  public enum CallbackMode implements NativeEnum {
    UNDEFINED,
    WAIT_ANY_ONLY,
    ALLOW_PROCESS_EVENTS,
    ALLOW_SPONTANEOUS
  }

  public enum CompareFunction implements NativeEnum {
    UNDEFINED,
    NEVER,
    LESS,
    EQUAL,
    LESS_EQUAL,
    GREATER,
    NOT_EQUAL,
    GREATER_EQUAL,
    ALWAYS
  }

  public enum CompositeAlphaMode implements NativeEnum {
    AUTO,
    OPAQUE,
    PREMULTIPLIED,
    UNPREMULTIPLIED,
    INHERIT
  }

  public enum CullMode implements NativeEnum {
    UNDEFINED,
    NONE,
    FRONT,
    BACK
  }

  public enum Dx12Compiler implements NativeEnum {
    UNDEFINED,
    FXC,
    DXC
  }

  public enum DxcMaxShaderModel implements NativeEnum {
    V6_0,
    V6_1,
    V6_2,
    V6_3,
    V6_4,
    V6_5,
    V6_6,
    V6_7
  }

  public enum ErrorType implements NativeEnum {
    UNDEFINED,
    NO_ERROR,
    VALIDATION,
    OUT_OF_MEMORY,
    INTERNAL,
    UNKNOWN
  }

  public enum FeatureName implements NativeEnum {
    UNDEFINED,
    DEPTH_CLIP_CONTROL,
    DEPTH32_FLOAT_STENCIL8,
    TIMESTAMP_QUERY,
    TEXTURE_COMPRESSION_BC,
    TEXTURE_COMPRESSION_BC_SLICED_3D,
    TEXTURE_COMPRESSION_ETC2,
    TEXTURE_COMPRESSION_ASTC,
    TEXTURE_COMPRESSION_ASTC_SLICED_3D,
    INDIRECT_FIRST_INSTANCE,
    SHADER_F16,
    RG11B10_UFLOAT_RENDERABLE,
    BGRA8_UNORM_STORAGE,
    FLOAT32_FILTERABLE,
    FLOAT32_BLENDABLE,
    CLIP_DISTANCES,
    DUAL_SOURCE_BLENDING
  }

  public enum FilterMode implements NativeEnum {
    UNDEFINED,
    NEAREST,
    LINEAR
  }

  public enum FrontFace implements NativeEnum {
    UNDEFINED,
    CCW,
    CW
  }

  public enum IndexFormat implements NativeEnum {
    UNDEFINED,
    UINT16,
    UINT32
  }

  public enum LoadOp implements NativeEnum {
    UNDEFINED,
    LOAD,
    CLEAR
  }

  public enum MapAsyncStatus implements NativeEnum {
    UNDEFINED,
    SUCCESS,
    INSTANCE_DROPPED,
    ERROR,
    ABORTED,
    UNKNOWN
  }

  public enum MipmapFilterMode implements NativeEnum {
    UNDEFINED,
    NEAREST,
    LINEAR
  }

  public enum PresentMode implements NativeEnum {
    UNDEFINED,
    FIFO,
    FIFO_RELAXED,
    IMMEDIATE,
    MAILBOX
  }

  public enum PrimitiveTopology implements NativeEnum {
    UNDEFINED,
    POINT_LIST,
    LINE_LIST,
    LINE_STRIP,
    TRIANGLE_LIST,
    TRIANGLE_STRIP
  }

  public enum QueryType implements NativeEnum {
    UNDEFINED,
    OCCLUSION,
    TIMESTAMP
  }

  public enum SamplerBindingType implements NativeEnum {
    BINDING_NOT_USED,
    UNDEFINED,
    FILTERING,
    NON_FILTERING,
    COMPARISON
  }

  public enum StencilOperation implements NativeEnum {
    UNDEFINED,
    KEEP,
    ZERO,
    REPLACE,
    INVERT,
    INCREMENT_CLAMP,
    DECREMENT_CLAMP,
    INCREMENT_WRAP,
    DECREMENT_WRAP
  }

  public enum StorageTextureAccess implements NativeEnum {
    BINDING_NOT_USED,
    UNDEFINED,
    WRITE_ONLY,
    READ_ONLY,
    READ_WRITE
  }

  public enum StoreOp implements NativeEnum {
    UNDEFINED,
    STORE,
    DISCARD
  }

  public enum SurfaceGetCurrentTextureStatus implements NativeEnum {
    UNDEFINED,
    SUCCESS_OPTIMAL,
    SUCCESS_SUBOPTIMAL,
    TIMEOUT,
    OUTDATED,
    LOST,
    OUT_OF_MEMORY,
    DEVICE_LOST,
    ERROR
  }

  public enum TextureAspect implements NativeEnum {
    UNDEFINED,
    ALL,
    STENCIL_ONLY,
    DEPTH_ONLY
  }

  public enum TextureDimension implements NativeEnum {
    UNDEFINED,
    D1,
    D2,
    D3
  }

  public enum TextureFormat implements NativeEnum {
    UNDEFINED,
    R8_UNORM,
    R8_SNORM,
    R8_UINT,
    R8_SINT,
    R16_UINT,
    R16_SINT,
    R16_FLOAT,
    RG8_UNORM,
    RG8_SNORM,
    RG8_UINT,
    RG8_SINT,
    R32_FLOAT,
    R32_UINT,
    R32_SINT,
    RG16_UINT,
    RG16_SINT,
    RG16_FLOAT,
    RGBA8_UNORM,
    RGBA8_UNORM_SRGB,
    RGBA8_SNORM,
    RGBA8_UINT,
    RGBA8_SINT,
    BGRA8_UNORM,
    BGRA8_UNORM_SRGB,
    RGB10A2_UINT,
    RGB10A2_UNORM,
    RG11B10_UFLOAT,
    RGB9E5_UFLOAT,
    RG32_FLOAT,
    RG32_UINT,
    RG32_SINT,
    RGBA16_UINT,
    RGBA16_SINT,
    RGBA16_FLOAT,
    RGBA32_FLOAT,
    RGBA32_UINT,
    RGBA32_SINT,
    STENCIL8,
    DEPTH16_UNORM,
    DEPTH24_PLUS,
    DEPTH24_PLUS_STENCIL8,
    DEPTH32_FLOAT,
    DEPTH32_FLOAT_STENCIL8,
    BC1RGBA_UNORM,
    BC1RGBA_UNORM_SRGB,
    BC2RGBA_UNORM,
    BC2RGBA_UNORM_SRGB,
    BC3RGBA_UNORM,
    BC3RGBA_UNORM_SRGB,
    BC4R_UNORM,
    BC4R_SNORM,
    BC5RG_UNORM,
    BC5RG_SNORM,
    BC6HRGB_UFLOAT,
    BC6HRGB_FLOAT,
    BC7RGBA_UNORM,
    BC7RGBA_UNORM_SRGB,
    ETC2RGB8_UNORM,
    ETC2RGB8_UNORM_SRGB,
    ETC2RGB8A1_UNORM,
    ETC2RGB8A1_UNORM_SRGB,
    ETC2RGBA8_UNORM,
    ETC2RGBA8_UNORM_SRGB,
    EACR11_UNORM,
    EACR11_SNORM,
    EACRG11_UNORM,
    EACRG11_SNORM,
    ASTC4X4_UNORM,
    ASTC4X4_UNORM_SRGB,
    ASTC5X4_UNORM,
    ASTC5X4_UNORM_SRGB,
    ASTC5X5_UNORM,
    ASTC5X5_UNORM_SRGB,
    ASTC6X5_UNORM,
    ASTC6X5_UNORM_SRGB,
    ASTC6X6_UNORM,
    ASTC6X6_UNORM_SRGB,
    ASTC8X5_UNORM,
    ASTC8X5_UNORM_SRGB,
    ASTC8X6_UNORM,
    ASTC8X6_UNORM_SRGB,
    ASTC8X8_UNORM,
    ASTC8X8_UNORM_SRGB,
    ASTC10X5_UNORM,
    ASTC10X5_UNORM_SRGB,
    ASTC10X6_UNORM,
    ASTC10X6_UNORM_SRGB,
    ASTC10X8_UNORM,
    ASTC10X8_UNORM_SRGB,
    ASTC10X10_UNORM,
    ASTC10X10_UNORM_SRGB,
    ASTC12X10_UNORM,
    ASTC12X10_UNORM_SRGB,
    ASTC12X12_UNORM,
    ASTC12X12_UNORM_SRGB
  }

  public enum TextureSampleType implements NativeEnum {
    BINDING_NOT_USED,
    UNDEFINED,
    FLOAT,
    UNFILTERABLE_FLOAT,
    DEPTH,
    SINT,
    UINT
  }

  public enum TextureViewDimension implements NativeEnum {
    UNDEFINED,
    D1,
    D2,
    D2_ARRAY,
    CUBE,
    CUBE_ARRAY,
    D3
  }

  public enum VertexFormat implements NativeEnum {
    UNDEFINED,
    UINT8,
    UINT8X2,
    UINT8X4,
    SINT8,
    SINT8X2,
    SINT8X4,
    UNORM8,
    UNORM8X2,
    UNORM8X4,
    SNORM8,
    SNORM8X2,
    SNORM8X4,
    UINT16,
    UINT16X2,
    UINT16X4,
    SINT16,
    SINT16X2,
    SINT16X4,
    UNORM16,
    UNORM16X2,
    UNORM16X4,
    SNORM16,
    SNORM16X2,
    SNORM16X4,
    FLOAT16,
    FLOAT16X2,
    FLOAT16X4,
    FLOAT32,
    FLOAT32X2,
    FLOAT32X3,
    FLOAT32X4,
    UINT32,
    UINT32X2,
    UINT32X3,
    UINT32X4,
    SINT32,
    SINT32X2,
    SINT32X3,
    SINT32X4,
    UNORM10_10_10_2,
    UNORM8X4BGRA
  }

  public enum VertexStepMode implements NativeEnum {
    VERTEX_BUFFER_NOT_USED,
    UNDEFINED,
    VERTEX,
    INSTANCE
  }
}
