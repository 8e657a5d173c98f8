package dev.shadegrown.tests.fuzz;

import com.google.gson.JsonElement;
import dev.shadegrown.Cpu;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.gl.Gl;
import java.util.List;
import java.util.Map;

/** Somewhere to run a batch. Each gives the words that its programs wrote. */
enum Device {
  JVM {
    @Override
    int[] run(Compiled compiled, Batch batch, int[] out) {
      Cpu.run(shader(compiled, batch, out), batch.items());
      return out;
    }
  },
  WGPU {
    @Override
    int[] run(Compiled compiled, Batch batch, int[] out) {
      try (Gpu gpu = Gpu.open()) {
        gpu.run(shader(compiled, batch, out), batch.items());
      }
      return out;
    }
  },
  GLSL {
    @Override
    int[] run(Compiled compiled, Batch batch, int[] out) {
      Gl.run(shader(compiled, batch, out), batch.items());
      return out;
    }
  },
  CHROMIUM {
    @Override
    int[] run(Compiled compiled, Batch batch, int[] out) {
      Map<String, Object> input =
          Map.of(
              "code", compiled.text("fuzz/" + batch.name() + ".wgsl"),
              "data", List.of(Batch.inputs(), out, new int[] {batch.items(), 0, 0, 0}),
              "groups", batch.programs().size());
      return Browser.shared().evaluate(DISPATCH, input).getAsJsonArray().asList().stream()
          .mapToInt(JsonElement::getAsInt)
          .toArray();
    }
  };

  /** The bindings are in, out, and params with its count and origin. */
  private static final String DISPATCH =
      """
      const gpu = await device();
      gpu.pushErrorScope('validation');
      const types = ['read-only-storage', 'storage', 'uniform'];
      const layout = gpu.createBindGroupLayout({entries: types.map((type, binding) =>
          ({binding, visibility: GPUShaderStage.COMPUTE, buffer: {type}}))});
      const {STORAGE, UNIFORM, COPY_SRC, COPY_DST, MAP_READ} = GPUBufferUsage;
      const buffers = input.data.map(words => {
        const buffer = gpu.createBuffer({size: words.length * 4, usage: STORAGE | UNIFORM | COPY_SRC | COPY_DST});
        gpu.queue.writeBuffer(buffer, 0, new Int32Array(words));
        return buffer;
      });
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

  abstract int[] run(Compiled compiled, Batch batch, int[] out);

  int[] run(Compiled compiled, Batch batch) {
    return run(compiled, batch, new int[batch.items() * Batch.OUTPUTS]);
  }

  private static Object shader(Compiled compiled, Batch batch, int[] out) {
    return compiled.create("fuzz." + batch.name(), Batch.inputs(), out);
  }
}
