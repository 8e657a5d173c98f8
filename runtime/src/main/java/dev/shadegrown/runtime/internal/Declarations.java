package dev.shadegrown.runtime.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

/**
 * The enums and structs of {@code webgpu.h} and {@code wgpu.h} that the runtime uses, less the
 * {@code WGPU} prefix. A test compiles them against the real headers.
 */
final class Declarations {
  /** {@code enum Name firstValue Constant...;} and {@code struct Name field:type...;}. */
  static final String TEXT =
      """
      enum AdapterType 1 DiscreteGPU IntegratedGPU CPU Unknown;
      enum AddressMode 0 Undefined ClampToEdge Repeat MirrorRepeat;
      enum BackendType 0 Undefined Null WebGPU D3D11 D3D12 Metal Vulkan OpenGL OpenGLES;
      enum BlendFactor 0 Undefined Zero One Src OneMinusSrc SrcAlpha OneMinusSrcAlpha Dst
          OneMinusDst DstAlpha OneMinusDstAlpha SrcAlphaSaturated Constant OneMinusConstant Src1
          OneMinusSrc1 Src1Alpha OneMinusSrc1Alpha;
      enum BlendOperation 0 Undefined Add Subtract ReverseSubtract Min Max;
      enum BufferBindingType 0 BindingNotUsed Undefined Uniform Storage ReadOnlyStorage;
      enum CallbackMode 1 WaitAnyOnly AllowProcessEvents AllowSpontaneous;
      enum CompareFunction 0 Undefined Never Less Equal LessEqual Greater NotEqual GreaterEqual
          Always;
      enum CompositeAlphaMode 0 Auto Opaque Premultiplied Unpremultiplied Inherit;
      enum CullMode 0 Undefined None Front Back;
      enum ErrorType 1 NoError Validation OutOfMemory Internal Unknown;
      enum FeatureName 0 Undefined DepthClipControl Depth32FloatStencil8 TimestampQuery
          TextureCompressionBC TextureCompressionBCSliced3D TextureCompressionETC2
          TextureCompressionASTC TextureCompressionASTCSliced3D IndirectFirstInstance ShaderF16
          RG11B10UfloatRenderable BGRA8UnormStorage Float32Filterable Float32Blendable
          ClipDistances DualSourceBlending;
      enum FilterMode 0 Undefined Nearest Linear;
      enum FrontFace 0 Undefined CCW CW;
      enum IndexFormat 0 Undefined Uint16 Uint32;
      enum LoadOp 0 Undefined Load Clear;
      enum MapAsyncStatus 1 Success InstanceDropped Error Aborted Unknown;
      enum MipmapFilterMode 0 Undefined Nearest Linear;
      enum OptionalBool 0 False True Undefined;
      enum PresentMode 0 Undefined Fifo FifoRelaxed Immediate Mailbox;
      enum PrimitiveTopology 0 Undefined PointList LineList LineStrip TriangleList TriangleStrip;
      enum QueryType 1 Occlusion Timestamp;
      enum RequestDeviceStatus 1 Success InstanceDropped Error Unknown;
      enum SType 1 ShaderSourceSPIRV ShaderSourceWGSL RenderPassMaxDrawCount
          SurfaceSourceMetalLayer SurfaceSourceWindowsHWND SurfaceSourceXlibWindow
          SurfaceSourceWaylandSurface SurfaceSourceAndroidNativeWindow SurfaceSourceXCBWindow;
      enum SamplerBindingType 0 BindingNotUsed Undefined Filtering NonFiltering Comparison;
      enum StencilOperation 0 Undefined Keep Zero Replace Invert IncrementClamp DecrementClamp
          IncrementWrap DecrementWrap;
      enum StorageTextureAccess 0 BindingNotUsed Undefined WriteOnly ReadOnly ReadWrite;
      enum StoreOp 0 Undefined Store Discard;
      enum SurfaceGetCurrentTextureStatus 1 SuccessOptimal SuccessSuboptimal Timeout Outdated Lost
          OutOfMemory DeviceLost Error;
      enum TextureAspect 0 Undefined All StencilOnly DepthOnly;
      enum TextureDimension 0 Undefined 1D 2D 3D;
      enum TextureFormat 0 Undefined R8Unorm R8Snorm R8Uint R8Sint R16Uint R16Sint R16Float
          RG8Unorm RG8Snorm RG8Uint RG8Sint R32Float R32Uint R32Sint RG16Uint RG16Sint RG16Float
          RGBA8Unorm RGBA8UnormSrgb RGBA8Snorm RGBA8Uint RGBA8Sint BGRA8Unorm BGRA8UnormSrgb
          RGB10A2Uint RGB10A2Unorm RG11B10Ufloat RGB9E5Ufloat RG32Float RG32Uint RG32Sint
          RGBA16Uint RGBA16Sint RGBA16Float RGBA32Float RGBA32Uint RGBA32Sint Stencil8
          Depth16Unorm Depth24Plus Depth24PlusStencil8 Depth32Float Depth32FloatStencil8
          BC1RGBAUnorm BC1RGBAUnormSrgb BC2RGBAUnorm BC2RGBAUnormSrgb BC3RGBAUnorm
          BC3RGBAUnormSrgb BC4RUnorm BC4RSnorm BC5RGUnorm BC5RGSnorm BC6HRGBUfloat BC6HRGBFloat
          BC7RGBAUnorm BC7RGBAUnormSrgb ETC2RGB8Unorm ETC2RGB8UnormSrgb ETC2RGB8A1Unorm
          ETC2RGB8A1UnormSrgb ETC2RGBA8Unorm ETC2RGBA8UnormSrgb EACR11Unorm EACR11Snorm
          EACRG11Unorm EACRG11Snorm ASTC4x4Unorm ASTC4x4UnormSrgb ASTC5x4Unorm ASTC5x4UnormSrgb
          ASTC5x5Unorm ASTC5x5UnormSrgb ASTC6x5Unorm ASTC6x5UnormSrgb ASTC6x6Unorm
          ASTC6x6UnormSrgb ASTC8x5Unorm ASTC8x5UnormSrgb ASTC8x6Unorm ASTC8x6UnormSrgb
          ASTC8x8Unorm ASTC8x8UnormSrgb ASTC10x5Unorm ASTC10x5UnormSrgb ASTC10x6Unorm
          ASTC10x6UnormSrgb ASTC10x8Unorm ASTC10x8UnormSrgb ASTC10x10Unorm ASTC10x10UnormSrgb
          ASTC12x10Unorm ASTC12x10UnormSrgb ASTC12x12Unorm ASTC12x12UnormSrgb;
      enum TextureSampleType 0 BindingNotUsed Undefined Float UnfilterableFloat Depth Sint Uint;
      enum TextureViewDimension 0 Undefined 1D 2D 2DArray Cube CubeArray 3D;
      enum VertexFormat 1 Uint8 Uint8x2 Uint8x4 Sint8 Sint8x2 Sint8x4 Unorm8 Unorm8x2 Unorm8x4
          Snorm8 Snorm8x2 Snorm8x4 Uint16 Uint16x2 Uint16x4 Sint16 Sint16x2 Sint16x4 Unorm16
          Unorm16x2 Unorm16x4 Snorm16 Snorm16x2 Snorm16x4 Float16 Float16x2 Float16x4 Float32
          Float32x2 Float32x3 Float32x4 Uint32 Uint32x2 Uint32x3 Uint32x4 Sint32 Sint32x2 Sint32x3
          Sint32x4 Unorm10_10_10_2 Unorm8x4BGRA;
      enum VertexStepMode 0 VertexBufferNotUsed Undefined Vertex Instance;
      struct AdapterInfo nextInChain:ptr vendor:StringView architecture:StringView
          device:StringView description:StringView backendType:BackendType adapterType:AdapterType
          vendorID:u32 deviceID:u32;
      struct BindGroupDescriptor nextInChain:ptr label:StringView layout:ptr entryCount:u64
          entries:ptr;
      struct BindGroupEntry nextInChain:ptr binding:u32 buffer:ptr offset:u64 size:u64 sampler:ptr
          textureView:ptr;
      struct BindGroupLayoutDescriptor nextInChain:ptr label:StringView entryCount:u64
          entries:ptr;
      struct BindGroupLayoutEntry nextInChain:ptr binding:u32 visibility:u64
          buffer:BufferBindingLayout sampler:SamplerBindingLayout texture:TextureBindingLayout
          storageTexture:StorageTextureBindingLayout;
      struct BlendComponent operation:BlendOperation srcFactor:BlendFactor dstFactor:BlendFactor;
      struct BlendState color:BlendComponent alpha:BlendComponent;
      struct BufferBindingLayout nextInChain:ptr type:BufferBindingType hasDynamicOffset:u32
          minBindingSize:u64;
      struct BufferDescriptor nextInChain:ptr label:StringView usage:u64 size:u64
          mappedAtCreation:u32;
      struct BufferMapCallbackInfo nextInChain:ptr mode:CallbackMode callback:ptr userdata1:ptr
          userdata2:ptr;
      struct ChainedStruct next:ptr sType:SType;
      struct Color r:f64 g:f64 b:f64 a:f64;
      struct ColorTargetState nextInChain:ptr format:TextureFormat blend:ptr writeMask:u64;
      struct CommandEncoderDescriptor nextInChain:ptr label:StringView;
      struct ComputePassDescriptor nextInChain:ptr label:StringView timestampWrites:ptr;
      struct ComputePassTimestampWrites querySet:ptr beginningOfPassWriteIndex:u32
          endOfPassWriteIndex:u32;
      struct ComputePipelineDescriptor nextInChain:ptr label:StringView layout:ptr
          compute:ProgrammableStageDescriptor;
      struct DepthStencilState nextInChain:ptr format:TextureFormat depthWriteEnabled:OptionalBool
          depthCompare:CompareFunction stencilFront:StencilFaceState stencilBack:StencilFaceState
          stencilReadMask:u32 stencilWriteMask:u32 depthBias:u32 depthBiasSlopeScale:f32
          depthBiasClamp:f32;
      struct DeviceDescriptor nextInChain:ptr label:StringView requiredFeatureCount:u64
          requiredFeatures:ptr requiredLimits:ptr defaultQueue:QueueDescriptor
          deviceLostCallbackInfo:DeviceLostCallbackInfo
          uncapturedErrorCallbackInfo:UncapturedErrorCallbackInfo;
      struct DeviceLostCallbackInfo nextInChain:ptr mode:CallbackMode callback:ptr userdata1:ptr
          userdata2:ptr;
      struct Extent3D width:u32 height:u32 depthOrArrayLayers:u32;
      struct FragmentState nextInChain:ptr module:ptr entryPoint:StringView constantCount:u64
          constants:ptr targetCount:u64 targets:ptr;
      struct GlobalReport surfaces:RegistryReport hub:HubReport;
      struct HubReport adapters:RegistryReport devices:RegistryReport queues:RegistryReport
          pipelineLayouts:RegistryReport shaderModules:RegistryReport
          bindGroupLayouts:RegistryReport bindGroups:RegistryReport commandBuffers:RegistryReport
          renderBundles:RegistryReport renderPipelines:RegistryReport
          computePipelines:RegistryReport pipelineCaches:RegistryReport querySets:RegistryReport
          buffers:RegistryReport textures:RegistryReport textureViews:RegistryReport
          samplers:RegistryReport;
      struct InstanceCapabilities nextInChain:ptr timedWaitAnyEnable:u32 timedWaitAnyMaxCount:u64;
      struct InstanceDescriptor nextInChain:ptr features:InstanceCapabilities;
      struct InstanceExtras chain:ChainedStruct backends:u64 flags:u64 dx12ShaderCompiler:u32
          gles3MinorVersion:u32 glFenceBehaviour:u32 dxcPath:StringView dxcMaxShaderModel:u32
          dx12PresentationSystem:u32 budgetForDeviceCreation:ptr budgetForDeviceLoss:ptr;
      struct Limits nextInChain:ptr maxTextureDimension1D:u32 maxTextureDimension2D:u32
          maxTextureDimension3D:u32 maxTextureArrayLayers:u32 maxBindGroups:u32
          maxBindGroupsPlusVertexBuffers:u32 maxBindingsPerBindGroup:u32
          maxDynamicUniformBuffersPerPipelineLayout:u32
          maxDynamicStorageBuffersPerPipelineLayout:u32 maxSampledTexturesPerShaderStage:u32
          maxSamplersPerShaderStage:u32 maxStorageBuffersPerShaderStage:u32
          maxStorageTexturesPerShaderStage:u32 maxUniformBuffersPerShaderStage:u32
          maxUniformBufferBindingSize:u64 maxStorageBufferBindingSize:u64
          minUniformBufferOffsetAlignment:u32 minStorageBufferOffsetAlignment:u32
          maxVertexBuffers:u32 maxBufferSize:u64 maxVertexAttributes:u32
          maxVertexBufferArrayStride:u32 maxInterStageShaderVariables:u32 maxColorAttachments:u32
          maxColorAttachmentBytesPerSample:u32 maxComputeWorkgroupStorageSize:u32
          maxComputeInvocationsPerWorkgroup:u32 maxComputeWorkgroupSizeX:u32
          maxComputeWorkgroupSizeY:u32 maxComputeWorkgroupSizeZ:u32
          maxComputeWorkgroupsPerDimension:u32;
      struct MultisampleState nextInChain:ptr count:u32 mask:u32 alphaToCoverageEnabled:u32;
      struct Origin3D x:u32 y:u32 z:u32;
      struct PipelineLayoutDescriptor nextInChain:ptr label:StringView bindGroupLayoutCount:u64
          bindGroupLayouts:ptr;
      struct PrimitiveState nextInChain:ptr topology:PrimitiveTopology
          stripIndexFormat:IndexFormat frontFace:FrontFace cullMode:CullMode unclippedDepth:u32;
      struct ProgrammableStageDescriptor nextInChain:ptr module:ptr entryPoint:StringView
          constantCount:u64 constants:ptr;
      struct QuerySetDescriptor nextInChain:ptr label:StringView type:QueryType count:u32;
      struct QueueDescriptor nextInChain:ptr label:StringView;
      struct RegistryReport numAllocated:u64 numKeptFromUser:u64 numReleasedFromUser:u64
          elementSize:u64;
      struct RenderBundleEncoderDescriptor nextInChain:ptr label:StringView colorFormatCount:u64
          colorFormats:ptr depthStencilFormat:TextureFormat sampleCount:u32 depthReadOnly:u32
          stencilReadOnly:u32;
      struct RenderPassColorAttachment nextInChain:ptr view:ptr depthSlice:u32 resolveTarget:ptr
          loadOp:LoadOp storeOp:StoreOp clearValue:Color;
      struct RenderPassDepthStencilAttachment view:ptr depthLoadOp:LoadOp depthStoreOp:StoreOp
          depthClearValue:f32 depthReadOnly:u32 stencilLoadOp:LoadOp stencilStoreOp:StoreOp
          stencilClearValue:u32 stencilReadOnly:u32;
      struct RenderPassDescriptor nextInChain:ptr label:StringView colorAttachmentCount:u64
          colorAttachments:ptr depthStencilAttachment:ptr occlusionQuerySet:ptr
          timestampWrites:ptr;
      struct RenderPassTimestampWrites querySet:ptr beginningOfPassWriteIndex:u32
          endOfPassWriteIndex:u32;
      struct RenderPipelineDescriptor nextInChain:ptr label:StringView layout:ptr
          vertex:VertexState primitive:PrimitiveState depthStencil:ptr
          multisample:MultisampleState fragment:ptr;
      struct RequestDeviceCallbackInfo nextInChain:ptr mode:CallbackMode callback:ptr
          userdata1:ptr userdata2:ptr;
      struct SamplerBindingLayout nextInChain:ptr type:SamplerBindingType;
      struct SamplerDescriptor nextInChain:ptr label:StringView addressModeU:AddressMode
          addressModeV:AddressMode addressModeW:AddressMode magFilter:FilterMode
          minFilter:FilterMode mipmapFilter:MipmapFilterMode lodMinClamp:f32 lodMaxClamp:f32
          compare:CompareFunction maxAnisotropy:u16;
      struct ShaderModuleDescriptor nextInChain:ptr label:StringView;
      struct ShaderSourceWGSL chain:ChainedStruct code:StringView;
      struct StencilFaceState compare:CompareFunction failOp:StencilOperation
          depthFailOp:StencilOperation passOp:StencilOperation;
      struct StorageTextureBindingLayout nextInChain:ptr access:StorageTextureAccess
          format:TextureFormat viewDimension:TextureViewDimension;
      struct StringView data:ptr length:u64;
      struct SurfaceCapabilities nextInChain:ptr usages:u64 formatCount:u64 formats:ptr
          presentModeCount:u64 presentModes:ptr alphaModeCount:u64 alphaModes:ptr;
      struct SurfaceConfiguration nextInChain:ptr device:ptr format:TextureFormat usage:u64
          width:u32 height:u32 viewFormatCount:u64 viewFormats:ptr alphaMode:CompositeAlphaMode
          presentMode:PresentMode;
      struct SurfaceDescriptor nextInChain:ptr label:StringView;
      struct SurfaceSourceMetalLayer chain:ChainedStruct layer:ptr;
      struct SurfaceSourceWaylandSurface chain:ChainedStruct display:ptr surface:ptr;
      struct SurfaceSourceWindowsHWND chain:ChainedStruct hinstance:ptr hwnd:ptr;
      struct SurfaceSourceXlibWindow chain:ChainedStruct display:ptr window:u64;
      struct SurfaceTexture nextInChain:ptr texture:ptr status:SurfaceGetCurrentTextureStatus;
      struct TexelCopyBufferInfo layout:TexelCopyBufferLayout buffer:ptr;
      struct TexelCopyBufferLayout offset:u64 bytesPerRow:u32 rowsPerImage:u32;
      struct TexelCopyTextureInfo texture:ptr mipLevel:u32 origin:Origin3D aspect:TextureAspect;
      struct TextureBindingLayout nextInChain:ptr sampleType:TextureSampleType
          viewDimension:TextureViewDimension multisampled:u32;
      struct TextureDescriptor nextInChain:ptr label:StringView usage:u64
          dimension:TextureDimension size:Extent3D format:TextureFormat mipLevelCount:u32
          sampleCount:u32 viewFormatCount:u64 viewFormats:ptr;
      struct TextureViewDescriptor nextInChain:ptr label:StringView format:TextureFormat
          dimension:TextureViewDimension baseMipLevel:u32 mipLevelCount:u32 baseArrayLayer:u32
          arrayLayerCount:u32 aspect:TextureAspect usage:u64;
      struct UncapturedErrorCallbackInfo nextInChain:ptr callback:ptr userdata1:ptr userdata2:ptr;
      struct VertexAttribute format:VertexFormat offset:u64 shaderLocation:u32;
      struct VertexBufferLayout stepMode:VertexStepMode arrayStride:u64 attributeCount:u64
          attributes:ptr;
      struct VertexState nextInChain:ptr module:ptr entryPoint:StringView constantCount:u64
          constants:ptr bufferCount:u64 buffers:ptr;
      """;

  private Declarations() {}

  /** The words that follow {@code keyword name}, or an empty list if there is no such type. */
  static List<String> find(String keyword, String name) {
    String head = keyword + ' ' + name + ' ';
    int start = TEXT.indexOf(head);
    List<String> words = new ArrayList<>();
    if (start >= 0) {
      var tokens =
          new StringTokenizer(TEXT.substring(start + head.length(), TEXT.indexOf(';', start)));
      while (tokens.hasMoreTokens()) {
        words.add(tokens.nextToken());
      }
    }
    return words;
  }
}
