package dev.shadegrown.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shadegrown.runtime.internal.Memory;
import dev.shadegrown.runtime.internal.Scratch;
import dev.shadegrown.runtime.internal.Struct;
import dev.shadegrown.runtime.internal.Wgpu;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;

/** Creates the two things that every pipeline needs. */
final class Modules {
  private Modules() {}

  static long compile(Context context, String label, String wgsl) {
    byte[] text = wgsl.getBytes(UTF_8);
    ByteBuffer code = Memory.allocate(text.length).put(0, text);
    Struct descriptor = context.device.scratch.begin("ShaderModuleDescriptor").text("label", label);
    Struct source = descriptor.point("nextInChain", "ShaderSourceWGSL");
    source.at("chain").choose("sType", "ShaderSourceWGSL");
    source.at("code").set("data", Memory.address(code)).set("length", text.length);
    try {
      return context.keep(Wgpu.DEVICE_CREATE_SHADER_MODULE, descriptor, Wgpu.SHADER_MODULE_RELEASE);
    } finally {
      Reference.reachabilityFence(code);
    }
  }

  static long pipelineLayout(Context context, String label, long[] groups) {
    Scratch scratch = context.device.scratch;
    Struct descriptor = scratch.begin("PipelineLayoutDescriptor").text("label", label);
    descriptor
        .set("bindGroupLayoutCount", groups.length)
        .set("bindGroupLayouts", scratch.pointers(groups));
    return context.keep(
        Wgpu.DEVICE_CREATE_PIPELINE_LAYOUT, descriptor, Wgpu.PIPELINE_LAYOUT_RELEASE);
  }
}
