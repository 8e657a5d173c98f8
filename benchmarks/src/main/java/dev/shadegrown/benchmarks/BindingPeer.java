package dev.shadegrown.benchmarks;

import static java.util.Objects.requireNonNull;

import club.doki7.ffm.ptr.IntPtr;
import club.doki7.webgpu.*;
import club.doki7.webgpu.bitmask.*;
import club.doki7.webgpu.datatype.*;
import club.doki7.webgpu.enumtype.*;
import club.doki7.webgpu.handle.*;
import java.lang.foreign.*;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The peers' jobs on a plain JVM binding of the same wgpu-native, as a tutorial writes them. */
final class BindingPeer implements PeerSuite.Peer {
  private final Arena forever = Arena.global();
  private final SymbolLookup library = SymbolLookup.libraryLookup(Resources.WGPU, forever);
  private final WGPU wgpu = new WGPU(name -> library.find(name).orElse(MemorySegment.NULL));
  private final WGPUInstance instance = wgpu.createInstance(null);
  private final WGPUDevice device;
  private final WGPUQueue queue;
  private final Map<String, WGPUComputePipeline> pipelines = new HashMap<>();

  BindingPeer() {
    var options =
        WGPURequestAdapterOptions.allocate(forever)
            .powerPreference(WGPUPowerPreference.HIGH_PERFORMANCE);
    WGPUAdapter adapter = WGPUSync.instanceRequestAdapter(wgpu, instance, options).adapter;
    device =
        requireNonNull(
            WGPUSync.adapterRequestDevice(wgpu, adapter, WGPUDeviceDescriptor.allocate(forever))
                .device);
    queue = wgpu.deviceGetQueue(device);
  }

  @Override
  public void steps(float[] x, float[] y) {
    run(
        "step",
        1,
        Arrays.stream(STEP_FACTORS).map(Float::floatToIntBits).toArray(),
        MemorySegment.ofArray(x),
        MemorySegment.ofArray(y));
  }

  @Override
  public void arrays(float[] x, float[] y) {
    run(
        "saxpy",
        y.length / 1024,
        new int[] {Float.floatToIntBits(2)},
        MemorySegment.ofArray(x),
        MemorySegment.ofArray(y));
  }

  @Override
  public void hashes(int[] out) {
    run(
        "hash",
        out.length / 256,
        IntStream.range(0, PeerSuite.HASH_RUNS).map(run -> out.length).toArray(),
        MemorySegment.ofArray(out));
  }

  private WGPUComputePipeline compile(String name) {
    var source =
        WGPUShaderSourceWgsl.allocate(forever)
            .code(WGPUUtil.createStringView(forever, Resources.text(name + ".wgsl")));
    source.chain().sType(WGPUSType.SHADER_SOURCE_WGSL);
    WGPUShaderModule module =
        wgpu.deviceCreateShaderModule(
            device, WGPUShaderModuleDescriptor.allocate(forever).nextInChain(source.chain()));
    var descriptor = WGPUComputePipelineDescriptor.allocate(forever);
    descriptor.compute().module(module).entryPoint(WGPUUtil.createStringView(forever, "main"));
    return wgpu.deviceCreateComputePipeline(device, descriptor);
  }

  /** Uploads arrays, dispatches once for each parameter, and reads the last array back. */
  private void run(String name, int groups, int[] parameters, MemorySegment... arrays) {
    WGPUComputePipeline pipeline = pipelines.computeIfAbsent(name, this::compile);
    try (Arena arena = Arena.ofConfined()) {
      List<WGPUBuffer> buffers =
          new ArrayList<>(List.of(buffer(arena, 4, WGPUBufferUsage.UNIFORM)));
      for (MemorySegment array : arrays) {
        buffers.add(
            buffer(arena, array.byteSize(), WGPUBufferUsage.STORAGE | WGPUBufferUsage.COPY_SRC));
        wgpu.queueWriteBuffer(
            queue,
            buffers.getLast(),
            0,
            arena.allocate(array.byteSize()).copyFrom(array),
            array.byteSize());
      }
      var entries = WGPUBindGroupEntry.allocate(arena, buffers.size());
      for (int i = 0; i < buffers.size(); i++) {
        entries.at(i).binding(i).buffer(buffers.get(i)).size(wgpu.bufferGetSize(buffers.get(i)));
      }
      WGPUBindGroup group =
          wgpu.deviceCreateBindGroup(
              device,
              WGPUBindGroupDescriptor.allocate(arena)
                  .layout(wgpu.computePipelineGetBindGroupLayout(pipeline, 0))
                  .entryCount(buffers.size())
                  .entries(entries));
      for (int parameter : parameters) {
        wgpu.queueWriteBuffer(
            queue, buffers.getFirst(), 0, arena.allocateFrom(ValueLayout.JAVA_INT, parameter), 4);
        submit(
            arena,
            encoder -> {
              WGPUComputePassEncoder pass = wgpu.commandEncoderBeginComputePass(encoder, null);
              wgpu.computePassEncoderSetPipeline(pass, pipeline);
              wgpu.computePassEncoderSetBindGroup(
                  pass, 0, group, 0, new IntPtr(MemorySegment.NULL));
              wgpu.computePassEncoderDispatchWorkgroups(pass, groups, 1, 1);
              wgpu.computePassEncoderEnd(pass);
              wgpu.computePassEncoderRelease(pass);
            });
      }
      read(arena, buffers.getLast(), arrays[arrays.length - 1]);
      wgpu.bindGroupRelease(group);
      buffers.forEach(wgpu::bufferRelease);
    }
  }

  private void read(Arena arena, WGPUBuffer buffer, MemorySegment into) {
    long size = into.byteSize();
    WGPUBuffer staging = buffer(arena, size, WGPUBufferUsage.MAP_READ);
    submit(
        arena,
        encoder -> wgpu.commandEncoderCopyBufferToBuffer(encoder, buffer, 0, staging, 0, size));
    WGPUSync.bufferMap(wgpu, instance, staging, WGPUMapMode.READ, 0, size);
    into.copyFrom(wgpu.bufferGetConstMappedRange(staging, 0, size).reinterpret(size));
    wgpu.bufferUnmap(staging);
    wgpu.bufferRelease(staging);
  }

  private WGPUBuffer buffer(Arena arena, long size, long usage) {
    return wgpu.deviceCreateBuffer(
        device,
        WGPUBufferDescriptor.allocate(arena).size(size).usage(usage | WGPUBufferUsage.COPY_DST));
  }

  private void submit(Arena arena, Consumer<WGPUCommandEncoder> recorder) {
    WGPUCommandEncoder encoder = wgpu.deviceCreateCommandEncoder(device, null);
    recorder.accept(encoder);
    WGPUCommandBuffer commands = wgpu.commandEncoderFinish(encoder, null);
    wgpu.queueSubmit(queue, 1, WGPUCommandBuffer.Ptr.allocateV(arena, commands));
    wgpu.commandBufferRelease(commands);
    wgpu.commandEncoderRelease(encoder);
  }
}
