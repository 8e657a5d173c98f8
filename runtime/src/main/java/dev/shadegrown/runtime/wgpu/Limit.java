package dev.shadegrown.runtime.wgpu;

/** A field of the C struct {@link Limits}. */
public enum Limit {
  MAX_TEXTURE_DIMENSION_1D("maxTextureDimension1D", 8, 4),
  MAX_TEXTURE_DIMENSION_2D("maxTextureDimension2D", 12, 4),
  MAX_TEXTURE_DIMENSION_3D("maxTextureDimension3D", 16, 4),
  MAX_TEXTURE_ARRAY_LAYERS("maxTextureArrayLayers", 20, 4),
  MAX_BIND_GROUPS("maxBindGroups", 24, 4),
  MAX_BIND_GROUPS_PLUS_VERTEX_BUFFERS("maxBindGroupsPlusVertexBuffers", 28, 4),
  MAX_BINDINGS_PER_BIND_GROUP("maxBindingsPerBindGroup", 32, 4),
  MAX_DYNAMIC_UNIFORM_BUFFERS_PER_PIPELINE_LAYOUT(
      "maxDynamicUniformBuffersPerPipelineLayout", 36, 4),
  MAX_DYNAMIC_STORAGE_BUFFERS_PER_PIPELINE_LAYOUT(
      "maxDynamicStorageBuffersPerPipelineLayout", 40, 4),
  MAX_SAMPLED_TEXTURES_PER_SHADER_STAGE("maxSampledTexturesPerShaderStage", 44, 4),
  MAX_SAMPLERS_PER_SHADER_STAGE("maxSamplersPerShaderStage", 48, 4),
  MAX_STORAGE_BUFFERS_PER_SHADER_STAGE("maxStorageBuffersPerShaderStage", 52, 4),
  MAX_STORAGE_TEXTURES_PER_SHADER_STAGE("maxStorageTexturesPerShaderStage", 56, 4),
  MAX_UNIFORM_BUFFERS_PER_SHADER_STAGE("maxUniformBuffersPerShaderStage", 60, 4),
  MAX_UNIFORM_BUFFER_BINDING_SIZE("maxUniformBufferBindingSize", 64, 8),
  MAX_STORAGE_BUFFER_BINDING_SIZE("maxStorageBufferBindingSize", 72, 8),
  MIN_UNIFORM_BUFFER_OFFSET_ALIGNMENT("minUniformBufferOffsetAlignment", 80, 4),
  MIN_STORAGE_BUFFER_OFFSET_ALIGNMENT("minStorageBufferOffsetAlignment", 84, 4),
  MAX_VERTEX_BUFFERS("maxVertexBuffers", 88, 4),
  MAX_BUFFER_SIZE("maxBufferSize", 96, 8),
  MAX_VERTEX_ATTRIBUTES("maxVertexAttributes", 104, 4),
  MAX_VERTEX_BUFFER_ARRAY_STRIDE("maxVertexBufferArrayStride", 108, 4),
  MAX_INTER_STAGE_SHADER_VARIABLES("maxInterStageShaderVariables", 112, 4),
  MAX_COLOR_ATTACHMENTS("maxColorAttachments", 116, 4),
  MAX_COLOR_ATTACHMENT_BYTES_PER_SAMPLE("maxColorAttachmentBytesPerSample", 120, 4),
  MAX_COMPUTE_WORKGROUP_STORAGE_SIZE("maxComputeWorkgroupStorageSize", 124, 4),
  MAX_COMPUTE_INVOCATIONS_PER_WORKGROUP("maxComputeInvocationsPerWorkgroup", 128, 4),
  MAX_COMPUTE_WORKGROUP_SIZE_X("maxComputeWorkgroupSizeX", 132, 4),
  MAX_COMPUTE_WORKGROUP_SIZE_Y("maxComputeWorkgroupSizeY", 136, 4),
  MAX_COMPUTE_WORKGROUP_SIZE_Z("maxComputeWorkgroupSizeZ", 140, 4),
  MAX_COMPUTE_WORKGROUPS_PER_DIMENSION("maxComputeWorkgroupsPerDimension", 144, 4);

  private final String spelling;
  final int offset;
  final int size;

  Limit(String spelling, int offset, int size) {
    this.spelling = spelling;
    this.offset = offset;
    this.size = size;
  }

  /** Returns WebGPU's name. */
  @Override
  public String toString() {
    return spelling;
  }
}
