package dev.shadegrown.tests.targets;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.gson.Gson;
import dev.shadegrown.Cpu;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.gl.Gl;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What lowering rewrites gives the JVM's result on every target. */
class ComputeTest {
  private static final int[] IN = {
    0, 1, 2, 3, 4, 5, 6, 7, 11, 33, 200, -1, -7, -100, Integer.MIN_VALUE, Integer.MAX_VALUE
  };
  private static final int OUTPUTS = 12;
  private static final int LANES = 8;

  /** Makes the pipeline from the public WGSL; every shader here has the same first two bindings. */
  private static final String IN_BROWSER =
      """
      const gpu = await device();
      gpu.pushErrorScope('validation');
      const module = gpu.createShaderModule({code: input.code});
      const pipeline = gpu.createComputePipeline(
          {layout: 'auto', compute: {module, constants: input.constants}});
      const buffers = input.buffers.map(words => {
        const buffer = gpu.createBuffer({size: 4 * words.length, usage: GPUBufferUsage.STORAGE
            | GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST});
        gpu.queue.writeBuffer(buffer, 0, new Int32Array(words));
        return buffer;
      });
      const read = gpu.createBuffer(
          {size: buffers[1].size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST});
      const encoder = gpu.createCommandEncoder();
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, gpu.createBindGroup({layout: pipeline.getBindGroupLayout(0),
          entries: buffers.map((buffer, binding) => ({binding, resource: {buffer}}))}));
      pass.dispatchWorkgroups(input.groups);
      pass.end();
      encoder.copyBufferToBuffer(buffers[1], 0, read, 0, read.size);
      gpu.queue.submit([encoder.finish()]);
      const error = await gpu.popErrorScope();
      const {messages} = await module.getCompilationInfo();
      if (error || messages.length) throw new Error(error?.message ?? messages[0].message);
      await read.mapAsync(GPUMapMode.READ);
      return new Int32Array(read.getMappedRange());
      """;

  @ParameterizedTest
  @EnumSource
  void glslMatchesTheJvm(Build build) {
    for (String name : List.of("Flow", "Early", "Awkward", "Shared")) {
      assertWithMessage(name)
          .that(result(build, name, shader -> Gl.run(shader, count(name))))
          .isEqualTo(onJvm(name));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Flow", "Early", "Awkward", "Shared"})
  void wgslMatchesTheJvmInABrowserWithNoWarning(String name) {
    int[] third =
        name.equals("Awkward")
            ? new int[] {3, 4, 5, 6, 7, IN.length, 0, 0}
            : new int[] {IN.length, 0, 0, 0};
    Map<String, Number> constants =
        switch (name) {
          case "Early" -> Map.of("zero", 0, "huge", 1e30f);
          case "Shared" -> Map.of("lanes", LANES);
          default -> Map.of();
        };
    for (Build build : List.of(Build.ES, Build.MINIFIED)) {
      Map<String, Object> input =
          Map.of(
              "code",
              build.compiled().text(name + ".wgsl"),
              "constants",
              constants,
              "buffers",
              List.of(IN, new int[IN.length * OUTPUTS], third),
              "groups",
              name.equals("Shared") ? count(name) : 1);
      assertThat(new Gson().fromJson(Browser.shared().evaluate(IN_BROWSER, input), int[].class))
          .isEqualTo(onJvm(name));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Flow", "Early", "Awkward", "Shared"})
  void wgslMatchesTheJvmOnTheRuntime(String name) {
    try (Gpu gpu = Gpu.open()) {
      assertThat(result(Build.ES, name, shader -> gpu.run(shader, count(name))))
          .isEqualTo(onJvm(name));
    }
  }

  private static int count(String name) {
    return name.equals("Shared") ? IN.length / LANES : IN.length;
  }

  private static int[] onJvm(String name) {
    return result(Build.ES, name, shader -> Cpu.run(shader, count(name)));
  }

  private static int[] result(Build build, String name, Consumer<Object> run) {
    Compiled compiled = build.compiled();
    int[] out = new int[IN.length * OUTPUTS];
    run.accept(
        switch (name) {
          case "Early" -> compiled.create(name, IN, out, 0, 1e30f);
          case "Awkward" -> compiled.create(name, IN, out, 3, 4, 5, 6, 7);
          case "Shared" -> compiled.create(name, IN, out, compiled.create("Shared$Totals"), LANES);
          default -> compiled.create(name, IN, out);
        });
    return out;
  }
}
