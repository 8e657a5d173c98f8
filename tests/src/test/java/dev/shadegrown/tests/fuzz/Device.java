package dev.shadegrown.tests.fuzz;

import com.google.gson.JsonElement;
import dev.shadegrown.Cpu;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Reflection;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuOptions;
import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.gl.Gl;
import dev.shadegrown.tests.numbers.Forms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Somewhere to run a top-level {@code record X(int[] in, int[] out)} with one {@code @Index} entry.
 */
public enum Device {
  JVM,
  WGPU,
  /** With longs and doubles in two words, whatever the device has. */
  WGPU_PORTABLE,
  /** Slower, but a program that makes wgpu-native abort can be found and shrunk. */
  WGPU_APART,
  GLSL,
  CHROMIUM;

  /** The bindings are in, out, any tables of rows, and params with its count and origin. */
  private static final String DISPATCH =
      """
      const gpu = await device();
      gpu.pushErrorScope('validation');
      const types = input.data.map((_, i) =>
          i === 1 ? 'storage' : i === input.data.length - 1 ? 'uniform' : 'read-only-storage');
      if (input.scratch) types.push('storage');
      const layout = gpu.createBindGroupLayout({entries: types.map((type, binding) =>
          ({binding, visibility: GPUShaderStage.COMPUTE, buffer: {type}}))});
      const {STORAGE, UNIFORM, COPY_SRC, COPY_DST, MAP_READ} = GPUBufferUsage;
      const buffers = input.data.map(words => {
        const buffer = gpu.createBuffer({size: words.length * 4, usage: STORAGE | UNIFORM | COPY_SRC | COPY_DST});
        gpu.queue.writeBuffer(buffer, 0, new Int32Array(words));
        return buffer;
      });
      if (input.scratch) buffers.push(gpu.createBuffer({size: input.scratch, usage: STORAGE}));
      const result = gpu.createBuffer({size: buffers[1].size, usage: MAP_READ | COPY_DST});
      const encoder = gpu.createCommandEncoder();
      const pass = encoder.beginComputePass();
      pass.setPipeline(gpu.createComputePipeline({
        layout: gpu.createPipelineLayout({bindGroupLayouts: [layout]}),
        compute: {module: gpu.createShaderModule({code: input.code})}}));
      pass.setBindGroup(0, gpu.createBindGroup({layout,
        entries: buffers.map((buffer, binding) => ({binding, resource: {buffer}}))}));
      pass.dispatchWorkgroups(input.groups);
      pass.end();
      encoder.copyBufferToBuffer(buffers[1], 0, result, 0, result.size);
      gpu.queue.submit([encoder.finish()]);
      const error = await gpu.popErrorScope();
      if (error) throw new Error(error.message);
      await result.mapAsync(GPUMapMode.READ);
      return Array.from(new Int32Array(result.getMappedRange()));
      """;

  /** Runs a shader on a copy of {@code out}, and returns that. */
  public int[] run(Compiled compiled, String className, int[] in, int[] out, int items) {
    int[] result = out.clone();
    Object shader = compiled.create(className, in, result);
    switch (this) {
      case JVM -> Cpu.run(shader, items);
      case WGPU -> onWgpu(GpuOptions.DEFAULT, shader, items);
      case WGPU_PORTABLE -> onWgpu(Forms.PORTABLE, shader, items);
      case GLSL -> Gl.run(shader, items);
      case WGPU_APART -> {
        Command.Result child =
            compiled.java(Device.class.getName(), className, text(in), text(out), items).run();
        if (child.exit() != 0) {
          throw new AssertionError(child.err());
        }
        return words(child.out().strip());
      }
      case CHROMIUM -> {
        return inChromium(compiled, className, in, out, items);
      }
    }
    return result;
  }

  /** Runs a shader on the words of its two arrays, whatever their types. */
  static int[] inChromium(
      Compiled compiled, String className, int[] in, int[] out, int items, int[]... tables) {
    List<int[]> data = new ArrayList<>(List.of(in, out));
    data.addAll(List.of(tables));
    data.add(new int[] {items, 0, 0, 0});
    Reflection reflection = reflection(compiled, className);
    BindEntry last = reflection.bindings().getLast();
    int size = reflection.entries().get(0).itemsPerWorkgroup().get(0);
    Map<String, Object> input =
        Map.of(
            "code",
            compiled.text(className.replace('.', '/') + ".wgsl"),
            "data",
            data,
            "scratch",
            last.role() == Role.SCRATCH ? last.minBindingSize() : 0,
            "groups",
            Math.ceilDiv(items, size));
    return Browser.shared().evaluate(DISPATCH, input).getAsJsonArray().asList().stream()
        .mapToInt(JsonElement::getAsInt)
        .toArray();
  }

  int[] run(Compiled compiled, Batch batch) {
    return run(
        compiled,
        "fuzz." + batch.name(),
        Batch.inputs(),
        new int[batch.items() * Batch.OUTPUTS],
        batch.items());
  }

  /** The other process of {@link #WGPU_APART}. */
  public static void main(String[] arguments) throws ReflectiveOperationException {
    int[] out = words(arguments[2]);
    onWgpu(
        GpuOptions.DEFAULT,
        Class.forName(arguments[0]).getConstructors()[0].newInstance(words(arguments[1]), out),
        Integer.parseInt(arguments[3]));
    System.out.println(text(out));
  }

  private static void onWgpu(GpuOptions options, Object shader, int items) {
    try (Gpu gpu = Gpu.open(options)) {
      gpu.run(shader, items);
    }
  }

  private static Reflection reflection(Compiled compiled, String className) {
    try {
      return (Reflection) compiled.load(className + "Shader").getField("REFLECTION").get(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(className, e);
    }
  }

  private static String text(int[] words) {
    return Arrays.stream(words).mapToObj(Integer::toString).collect(Collectors.joining(","));
  }

  private static int[] words(String text) {
    return Stream.of(text.split(",")).mapToInt(Integer::parseInt).toArray();
  }
}
