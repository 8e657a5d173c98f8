package dev.shadegrown.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shadegrown.runtime.wgpu.Memory;
import dev.shadegrown.runtime.wgpu.PipelineStructs.PipelineLayoutDescriptor;
import dev.shadegrown.runtime.wgpu.PipelineStructs.ShaderModuleDescriptor;
import dev.shadegrown.runtime.wgpu.PipelineStructs.ShaderSourceWgsl;
import dev.shadegrown.runtime.wgpu.Scratch;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;

/** Creates the two things that every pipeline needs. */
final class Modules {
  private Modules() {}

  static long compile(Context context, String label, String wgsl) {
    byte[] text = wgsl.getBytes(UTF_8);
    ByteBuffer code = Memory.allocate(text.length).put(0, text);
    ShaderModuleDescriptor descriptor =
        context.device.scratch.begin(ShaderModuleDescriptor.class).label(label);
    descriptor.newNextInChain(ShaderSourceWgsl.class).code(code);
    try {
      return context.keep(Wgpu.DEVICE_CREATE_SHADER_MODULE, descriptor, Wgpu.SHADER_MODULE_RELEASE);
    } finally {
      Reference.reachabilityFence(code);
    }
  }

  static long pipelineLayout(Context context, String label, long[] groups) {
    Scratch scratch = context.device.scratch;
    PipelineLayoutDescriptor descriptor =
        scratch.begin(PipelineLayoutDescriptor.class).label(label);
    descriptor.bindGroupLayouts(groups);
    return context.keep(
        Wgpu.DEVICE_CREATE_PIPELINE_LAYOUT, descriptor, Wgpu.PIPELINE_LAYOUT_RELEASE);
  }
}
