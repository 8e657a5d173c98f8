package dev.shadegrown.runtime.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.wgpu.Device;
import dev.shadegrown.runtime.wgpu.Memory;
import dev.shadegrown.runtime.wgpu.PipelineStructs.ComputePipelineDescriptor;
import dev.shadegrown.runtime.wgpu.PipelineStructs.PipelineLayoutDescriptor;
import dev.shadegrown.runtime.wgpu.PipelineStructs.PipelineLayoutExtras;
import dev.shadegrown.runtime.wgpu.PipelineStructs.ShaderModuleDescriptor;
import dev.shadegrown.runtime.wgpu.PipelineStructs.ShaderSourceWgsl;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;

/** Creates what pipelines are made of. The caller releases each result. */
public final class Modules {
  private Modules() {}

  public static long compile(Device wgpu, String label, String wgsl) {
    byte[] text = wgsl.getBytes(UTF_8);
    ByteBuffer code = Memory.allocate(text.length).put(0, text);
    ShaderModuleDescriptor descriptor =
        wgpu.scratch.begin(ShaderModuleDescriptor.class).label(label);
    descriptor.newNextInChain(ShaderSourceWgsl.class).code(code);
    try {
      return wgpu.create(Wgpu.DEVICE_CREATE_SHADER_MODULE, descriptor, Wgpu.SHADER_MODULE_RELEASE);
    } catch (GpuException e) {
      throw new GpuException(e.kind(), ErrorPlaces.locate(String.valueOf(e.getMessage()), wgsl));
    } finally {
      Reference.reachabilityFence(code);
    }
  }

  /** Has so many bytes of push constants for {@code pushStages}, unless there are none. */
  public static long pipelineLayout(
      Device wgpu, String label, long[] groups, int pushStages, int pushedBytes) {
    PipelineLayoutDescriptor descriptor =
        wgpu.scratch.begin(PipelineLayoutDescriptor.class).label(label).bindGroupLayouts(groups);
    if (pushStages != 0) {
      descriptor
          .newNextInChain(PipelineLayoutExtras.class)
          .newPushConstantRanges(1)
          .stages(pushStages)
          .end(pushedBytes);
    }
    return wgpu.create(
        Wgpu.DEVICE_CREATE_PIPELINE_LAYOUT, descriptor, Wgpu.PIPELINE_LAYOUT_RELEASE);
  }

  /** With a layout of 0, wgpu derives one from the module. */
  public static long computePipeline(
      Device wgpu, String label, long layout, long module, String entry) {
    ComputePipelineDescriptor descriptor =
        wgpu.scratch.begin(ComputePipelineDescriptor.class).label(label);
    descriptor.layout(layout).compute().module(module).entryPoint(entry);
    return wgpu.create(
        Wgpu.DEVICE_CREATE_COMPUTE_PIPELINE, descriptor, Wgpu.COMPUTE_PIPELINE_RELEASE);
  }
}
