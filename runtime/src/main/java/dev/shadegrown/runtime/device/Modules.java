package dev.shadegrown.runtime.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shadegrown.internal.WrittenWgsl;
import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.wgpu.Device;
import dev.shadegrown.runtime.wgpu.Memory;
import dev.shadegrown.runtime.wgpu.PipelineStructs.ComputePipelineDescriptor;
import dev.shadegrown.runtime.wgpu.PipelineStructs.PipelineLayoutDescriptor;
import dev.shadegrown.runtime.wgpu.PipelineStructs.ShaderModuleDescriptor;
import dev.shadegrown.runtime.wgpu.PipelineStructs.ShaderSourceWgsl;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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
      throw located(e, wgsl);
    } finally {
      Reference.reachabilityFence(code);
    }
  }

  /** Puts the file and the line ahead of an error in WGSL that a user wrote. */
  private static GpuException located(GpuException error, String wgsl) {
    String message = String.valueOf(error.getMessage());
    // naga quotes the function first, and then the part of it that is at fault.
    Matcher lines =
        Pattern.compile("(?m)^ *(\\d{1,9}) \u2502.*\\R.*\u2502[ \u2502]*[\\^]").matcher(message);
    Matcher first = Pattern.compile("\u250c\u2500 .*:(\\d{1,9}):\\d+").matcher(message);
    Matcher found = lines.find() ? lines : first.find() ? first : null;
    String origin =
        found == null ? null : WrittenWgsl.origin(wgsl, Integer.parseInt(found.group(1)));
    return origin == null ? error : new GpuException(error.kind(), origin + ": " + message);
  }

  public static long pipelineLayout(Device wgpu, String label, long[] groups) {
    PipelineLayoutDescriptor descriptor =
        wgpu.scratch.begin(PipelineLayoutDescriptor.class).label(label).bindGroupLayouts(groups);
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
