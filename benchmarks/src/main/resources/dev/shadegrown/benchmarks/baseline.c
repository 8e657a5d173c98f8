// Plain C on wgpu-native: the baselines. Each exported job does all its work, waits included.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "webgpu.h"
#include "wgpu.h"

#define TEXT(s) ((WGPUStringView){s, WGPU_STRLEN})
#define SLOT 256
#define MAX_BUFFERS 8

static WGPUDevice device;
static WGPUQueue queue;
static int hardware;

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                       void *out, void *unused) {
  *(WGPUAdapter *)out = adapter;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice opened, WGPUStringView message,
                      void *out, void *unused) {
  device = opened;
}

static void on_error(const WGPUDevice *source, WGPUErrorType type, WGPUStringView message, void *a,
                     void *b) {
  fprintf(stderr, "baseline: %.*s\n", (int)message.length, message.data);
  exit(1);
}

static void on_map(WGPUMapAsyncStatus status, WGPUStringView message, void *a, void *b) {}

void open_device(void) {
  WGPUAdapter adapter = NULL;
  WGPURequestAdapterOptions options = {.powerPreference = WGPUPowerPreference_HighPerformance};
  wgpuInstanceRequestAdapter(
      wgpuCreateInstance(NULL), &options,
      (WGPURequestAdapterCallbackInfo){.callback = on_adapter, .userdata1 = &adapter});
  WGPUAdapterInfo info = {0};
  wgpuAdapterGetInfo(adapter, &info);
  hardware = info.adapterType != WGPUAdapterType_CPU;
  WGPULimits limits = {0};
  wgpuAdapterGetLimits(adapter, &limits);
  WGPUDeviceDescriptor descriptor = {.requiredLimits = &limits,
                                     .uncapturedErrorCallbackInfo = {.callback = on_error}};
  wgpuAdapterRequestDevice(adapter, &descriptor,
                           (WGPURequestDeviceCallbackInfo){.callback = on_device});
  queue = wgpuDeviceGetQueue(device);
}

static void wait_idle(void) { wgpuDevicePoll(device, 1, NULL); }

static WGPUCommandEncoder begin(void) { return wgpuDeviceCreateCommandEncoder(device, NULL); }

static void submit(WGPUCommandEncoder encoder) {
  WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
  wgpuQueueSubmit(queue, 1, &commands);
  wgpuCommandBufferRelease(commands);
  wgpuCommandEncoderRelease(encoder);
}

static WGPUBuffer allocate(size_t size, WGPUBufferUsage usage) {
  return wgpuDeviceCreateBuffer(
      device, &(WGPUBufferDescriptor){.size = size, .usage = usage | WGPUBufferUsage_CopyDst});
}

static WGPUShaderModule compile(const char *wgsl) {
  WGPUShaderSourceWGSL source = {{.sType = WGPUSType_ShaderSourceWGSL}, TEXT(wgsl)};
  return wgpuDeviceCreateShaderModule(device,
                                      &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
}

static void map(WGPUBuffer staging, size_t size) {
  wgpuBufferMapAsync(staging, WGPUMapMode_Read, 0, size,
                     (WGPUBufferMapCallbackInfo){.callback = on_map});
}

static void take(WGPUBuffer staging, size_t offset, void *out, size_t size) {
  memcpy(out, wgpuBufferGetConstMappedRange(staging, offset, size), size);
}

// Buffers

void upload(WGPUBuffer buffer, const void *data, size_t size) {
  wgpuQueueWriteBuffer(queue, buffer, 0, data, size);
  wgpuQueueSubmit(queue, 0, NULL);
  wait_idle();
}

WGPUBuffer make_buffer(const void *data, size_t size) {
  WGPUBuffer buffer = allocate(size, WGPUBufferUsage_Storage | WGPUBufferUsage_Uniform |
                                         WGPUBufferUsage_Vertex | WGPUBufferUsage_CopySrc);
  upload(buffer, data, size);
  return buffer;
}

void release(WGPUBuffer buffer) { wgpuBufferRelease(buffer); }

// As a tutorial reads: a staging buffer, a copy, a wait.
void download(WGPUBuffer buffer, void *out, size_t size) {
  WGPUBuffer staging = allocate(size, WGPUBufferUsage_MapRead);
  WGPUCommandEncoder encoder = begin();
  wgpuCommandEncoderCopyBufferToBuffer(encoder, buffer, 0, staging, 0, size);
  submit(encoder);
  map(staging, size);
  wait_idle();
  take(staging, 0, out, size);
  wgpuBufferUnmap(staging);
  wgpuBufferRelease(staging);
}

// Small reads through a kept staging buffer, `together` of them under each wait.
void read_small(WGPUBuffer *buffers, char *out, size_t size, int count, int together) {
  static WGPUBuffer staging;
  if (!staging) staging = allocate(size * count, WGPUBufferUsage_MapRead);
  for (int first = 0; first < count; first += together) {
    WGPUCommandEncoder encoder = begin();
    for (int i = 0; i < together; i++)
      wgpuCommandEncoderCopyBufferToBuffer(encoder, buffers[first + i], 0, staging, i * size, size);
    submit(encoder);
    map(staging, size * together);
    // Arranged well, it polls and so wakes sooner. Only the result's low byte is defined.
    while (together > 1 && hardware && !(char)wgpuDevicePoll(device, 0, NULL)) continue;
    wait_idle();
    take(staging, 0, out + first * size, size * together);
    wgpuBufferUnmap(staging);
  }
}

// Pipelines. Binding 0 is a uniform block, and the storage buffers follow.

typedef struct {
  WGPUComputePipeline compute;
  WGPURenderPipeline render;
  WGPUBindGroup group;
  WGPUBuffer uniforms;
  int dynamic;
  WGPUTexture colour;
  WGPUTextureView colour_view, depth_view;
  int side;
} Job;

static WGPUPipelineLayout bind(Job *job, WGPUShaderStage stages, WGPUBuffer *buffers, int count,
                               int writable, size_t dynamic_size) {
  WGPUBindGroupLayoutEntry slots[MAX_BUFFERS] = {0};
  WGPUBindGroupEntry entries[MAX_BUFFERS] = {0};
  for (int i = 0; i < count; i++) {
    slots[i] = (WGPUBindGroupLayoutEntry){.binding = i, .visibility = stages};
    slots[i].buffer.type = i == 0               ? WGPUBufferBindingType_Uniform
                           : writable >> i & 1 ? WGPUBufferBindingType_Storage
                                               : WGPUBufferBindingType_ReadOnlyStorage;
    entries[i] = (WGPUBindGroupEntry){.binding = i, .buffer = buffers[i], .size = WGPU_WHOLE_SIZE};
  }
  job->uniforms = buffers[0];
  job->dynamic = slots[0].buffer.hasDynamicOffset = dynamic_size > 0;
  if (job->dynamic) entries[0].size = dynamic_size;
  WGPUBindGroupLayout layout = wgpuDeviceCreateBindGroupLayout(
      device, &(WGPUBindGroupLayoutDescriptor){.entryCount = count, .entries = slots});
  job->group = wgpuDeviceCreateBindGroup(
      device, &(WGPUBindGroupDescriptor){.layout = layout, .entryCount = count, .entries = entries});
  return wgpuDeviceCreatePipelineLayout(
      device,
      &(WGPUPipelineLayoutDescriptor){.bindGroupLayoutCount = 1, .bindGroupLayouts = &layout});
}

Job *make_kernel(const char *wgsl, WGPUBuffer *buffers, int count, int writable,
                 size_t dynamic_size) {
  Job *job = calloc(1, sizeof *job);
  job->compute = wgpuDeviceCreateComputePipeline(
      device, &(WGPUComputePipelineDescriptor){
                  .layout = bind(job, WGPUShaderStage_Compute, buffers, count, writable, dynamic_size),
                  .compute = {.module = compile(wgsl), .entryPoint = TEXT("main")}});
  return job;
}

void release_job(Job *job) {
  wgpuBindGroupRelease(job->group);
  free(job);
}

// Records dispatches in one pass; a dynamic job steps through its uniform buffer.
static void dispatch(Job *job, int x, int y, int repeats) {
  WGPUCommandEncoder encoder = begin();
  WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(encoder, NULL);
  wgpuComputePassEncoderSetPipeline(pass, job->compute);
  for (uint32_t i = 0; i < repeats; i++) {
    uint32_t offset = i * SLOT;
    if (i == 0 || job->dynamic)
      wgpuComputePassEncoderSetBindGroup(pass, 0, job->group, job->dynamic, &offset);
    wgpuComputePassEncoderDispatchWorkgroups(pass, x, y, 1);
  }
  wgpuComputePassEncoderEnd(pass);
  wgpuComputePassEncoderRelease(pass);
  submit(encoder);
}

void run_kernel(Job *job, int x, int y, int repeats) {
  dispatch(job, x, y, repeats);
  wait_idle();
}

// As a tutorial changes a parameter: a write and a submit for each dispatch.
void dispatch_each(Job *job, int count) {
  for (int i = 0; i < count; i++) {
    float parameter = i % 7;
    wgpuQueueWriteBuffer(queue, job->uniforms, 0, &parameter, sizeof parameter);
    dispatch(job, 1, 1, 1);
  }
  wait_idle();
}

// Arranged well: a ring of parameters, and one pass for each batch.
void dispatch_batched(Job *job, int count, int batch) {
  float *ring = calloc(batch, SLOT);
  for (int first = 0; first < count; first += batch) {
    for (int i = 0; i < batch; i++) ring[i * SLOT / sizeof(float)] = (first + i) % 7;
    wgpuQueueWriteBuffer(queue, job->uniforms, 0, ring, batch * SLOT);
    dispatch(job, 1, 1, batch);
  }
  wait_idle();
  free(ring);
}

// Drawing, into a square target with depth. A vertex is a position and a normal, 32 bytes.

static WGPUTexture target(int side, WGPUTextureFormat format, WGPUTextureUsage usage) {
  return wgpuDeviceCreateTexture(
      device, &(WGPUTextureDescriptor){.usage = usage | WGPUTextureUsage_RenderAttachment,
                                       .dimension = WGPUTextureDimension_2D,
                                       .size = {side, side, 1},
                                       .format = format,
                                       .mipLevelCount = 1,
                                       .sampleCount = 1});
}

Job *make_drawing(const char *wgsl, WGPUBuffer uniforms, size_t dynamic_size, int side) {
  Job *job = calloc(1, sizeof *job);
  WGPUShaderModule module = compile(wgsl);
  WGPUVertexAttribute attributes[] = {{WGPUVertexFormat_Float32x3, 0, 0},
                                      {WGPUVertexFormat_Float32x3, 16, 1}};
  WGPUStencilFaceState keep = {WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                               WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
  job->render = wgpuDeviceCreateRenderPipeline(
      device,
      &(WGPURenderPipelineDescriptor){
          .layout = bind(job, WGPUShaderStage_Vertex | WGPUShaderStage_Fragment, &uniforms, 1, 0,
                         dynamic_size),
          .vertex = {.module = module,
                     .entryPoint = TEXT("vertex"),
                     .bufferCount = 1,
                     .buffers = &(WGPUVertexBufferLayout){WGPUVertexStepMode_Vertex, 32, 2, attributes}},
          .primitive = {.topology = WGPUPrimitiveTopology_TriangleList},
          .depthStencil = &(WGPUDepthStencilState){.format = WGPUTextureFormat_Depth32Float,
                                                   .depthWriteEnabled = WGPUOptionalBool_True,
                                                   .depthCompare = WGPUCompareFunction_Less,
                                                   .stencilFront = keep,
                                                   .stencilBack = keep},
          .multisample = {.count = 1, .mask = ~0u},
          .fragment = &(WGPUFragmentState){
              .module = module,
              .entryPoint = TEXT("fragment"),
              .targetCount = 1,
              .targets = &(WGPUColorTargetState){.format = WGPUTextureFormat_RGBA8Unorm,
                                                 .writeMask = WGPUColorWriteMask_All}}});
  job->side = side;
  job->colour = target(side, WGPUTextureFormat_RGBA8Unorm, WGPUTextureUsage_CopySrc);
  job->colour_view = wgpuTextureCreateView(job->colour, NULL);
  job->depth_view = wgpuTextureCreateView(target(side, WGPUTextureFormat_Depth32Float, 0), NULL);
  return job;
}

// Draws frames by direct calls. Each of a dynamic job's draws has its own slot of uniforms, which
// `moving`, if it is given, replaces for each frame.
void draw_frames(Job *job, WGPUBuffer mesh, int vertices, int draws, int frames, float *moving) {
  for (int frame = 0; frame < frames; frame++) {
    if (moving) {
      for (int i = 0; i < draws; i++) moving[i * SLOT / sizeof(float) + 3] = frame * 0.01f;
      wgpuQueueWriteBuffer(queue, job->uniforms, 0, moving, draws * SLOT);
    }
    WGPUCommandEncoder encoder = begin();
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(
        encoder,
        &(WGPURenderPassDescriptor){
            .colorAttachmentCount = 1,
            .colorAttachments = &(WGPURenderPassColorAttachment){.view = job->colour_view,
                                                                 .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                                 .loadOp = WGPULoadOp_Clear,
                                                                 .storeOp = WGPUStoreOp_Store,
                                                                 .clearValue = {0, 0, 0, 1}},
            .depthStencilAttachment = &(WGPURenderPassDepthStencilAttachment){
                .view = job->depth_view,
                .depthLoadOp = WGPULoadOp_Clear,
                .depthStoreOp = WGPUStoreOp_Store,
                .depthClearValue = 1}});
    wgpuRenderPassEncoderSetPipeline(pass, job->render);
    wgpuRenderPassEncoderSetVertexBuffer(pass, 0, mesh, 0, WGPU_WHOLE_SIZE);
    for (uint32_t i = 0; i < draws; i++) {
      uint32_t offset = i * SLOT;
      wgpuRenderPassEncoderSetBindGroup(pass, 0, job->group, job->dynamic, &offset);
      wgpuRenderPassEncoderDraw(pass, vertices, 1, 0, 0);
    }
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
    submit(encoder);
  }
  wait_idle();
}

void read_picture(Job *job, void *out) {
  size_t size = 4 * job->side * job->side;
  WGPUBuffer pixels = allocate(size, WGPUBufferUsage_CopySrc);
  WGPUCommandEncoder encoder = begin();
  wgpuCommandEncoderCopyTextureToBuffer(
      encoder, &(WGPUTexelCopyTextureInfo){.texture = job->colour, .aspect = WGPUTextureAspect_All},
      &(WGPUTexelCopyBufferInfo){{0, 4 * job->side, job->side}, pixels},
      &(WGPUExtent3D){job->side, job->side, 1});
  submit(encoder);
  download(pixels, out, size);
  wgpuBufferRelease(pixels);
}
