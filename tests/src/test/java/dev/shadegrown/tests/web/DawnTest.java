package dev.shadegrown.tests.web;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.Scratch;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The features that Chromium's software device lacks. Dawn is Chromium's WebGPU, and its build for
 * Node.js runs on the tests' own driver, which has them.
 */
@Tag("tools")
class DawnTest {
  private static final Path FOLDER = Scratch.folder();

  private static final String START =
      """
      const { create, globals } = await import(process.argv[2]);
      Object.assign(globalThis, globals);
      Object.defineProperty(globalThis, "navigator", { value: { gpu: create([]) } });

      async function picture(device, format, width, draw) {
        device.pushErrorScope("validation");
        const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
        const texture = device.createTexture({ size: [width, 1], format, usage });
        const buffer = device.createBuffer({ size: 4 * width, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
        const encoder = device.createCommandEncoder();
        const pass = encoder.beginRenderPass({
          colorAttachments: [{ view: texture.createView(), clearValue: [1, 1, 1, 1], loadOp: "clear", storeOp: "store" }],
        });
        draw(pass);
        pass.end();
        encoder.copyTextureToBuffer({ texture }, { buffer }, [width, 1]);
        device.queue.submit([encoder.finish()]);
        const error = await device.popErrorScope();
        if (error) throw new Error(error.message);
        await buffer.mapAsync(GPUMapMode.READ);
        return buffer.getMappedRange().slice();
      }
      """;

  @BeforeAll
  static void export() {
    new Javac()
        .source(
            Javac.IMPORTS
                + """
                @Shader record Picker(int[] ids) {
                  @VertexEntry Vec4 vertex(Vec2 position) { return vec4(position, 0f, 1f); }
                  @FragmentEntry int fragment(@PrimitiveIndex int primitive) { return ids[primitive]; }
                }
                @Shader record Glass(Vec4 reflection, Vec4 tint) {
                  record Output(@BlendSource Vec4 transmitted, Vec4 color) {}
                  @FragmentEntry Output fragment() { return new Output(tint, reflection); }
                }\
                """)
        .options("-Ashadegrown.export=" + FOLDER, "-Ashadegrown.npm=shaders")
        .run()
        .succeeded();
  }

  private static String run(String script, Object... arguments) {
    Path file = Scratch.write(FOLDER.resolve("test.mjs"), START + script + "process.exit();");
    Path dawn = Tools.nodeModules("webgpu@0.6.2").resolve("webgpu/index.js");
    return Command.of(Tools.node(), file, dawn.toUri(), List.of(arguments)).run().succeeded().out();
  }

  @Test
  void eachPrimitiveHasItsNumber() {
    String script =
        """
        const Picker = await import("./Picker.js");
        const device = await Picker.requestDevice();
        const pipeline = Picker.bind(device, { ids: Picker.buffers.ids.createBuffer(device, [10, 11, 12]) })
          .pipeline({ targets: ["r32sint"], primitive: { topology: "point-list" } });
        const position = Picker.buffers.position.createBuffer(device, [[0.75, 0], [-0.75, 0], [0.25, 0]]);
        const bytes = await picture(device, "r32sint", 4, pass => pipeline.draw(pass, { vertices: { position } }));
        console.log(new Int32Array(bytes).join());
        """;
    assertThat(run(script)).isEqualTo("11,1,12,10\n");
  }

  @Test
  void theSecondSourceWeighsWhatIsBehind() {
    String script =
        """
        const Glass = await import("./Glass.js");
        const device = await Glass.requestDevice();
        const sum = { srcFactor: "one", dstFactor: "src1" };
        const pipeline = Glass.bind(device, { reflection: [0, 0.2, 0.2, 0], tint: [0.8, 0.4, 0, 1] })
          .pipeline({ targets: [{ format: "rgba8unorm", blend: { color: sum, alpha: sum } }] });
        console.log(new Uint8Array(await picture(device, "rgba8unorm", 1, pass => pipeline.draw(pass))).join());
        """;
    assertThat(run(script)).isEqualTo("204,153,51,255\n");
  }

  @Test
  void theShadersOfTheTestsThatNeedTheseFeaturesAreValid() {
    List<Path> files =
        Scratch.filesUnder(Exports.ROOT.resolve("tests/target/test-classes/dev")).stream()
            .filter(file -> file.toString().endsWith(".wgsl"))
            .filter(
                file ->
                    Exports.read(file)
                        .matches("(?s).*enable (f16|dual_source_blending|primitive_index);.*"))
            .toList();
    assertThat(files.size()).isAtLeast(3);
    Path broken = Scratch.write(FOLDER.resolve("broken.wgsl"), "enable f16; const a: f16 = true;");
    String script =
        """
        const { readFileSync } = await import("node:fs");
        const adapter = await navigator.gpu.requestAdapter();
        const device = await adapter.requestDevice({ requiredFeatures: [...adapter.features] });
        for (const file of process.argv.slice(3)) {
          device.pushErrorScope("validation");
          device.createShaderModule({ code: readFileSync(file, "utf8") });
          const error = await device.popErrorScope();
          if (error) console.log(file + ": " + error.message.split("\\n")[0]);
        }
        """;
    assertThat(run(script, files, broken)).startsWith(broken + ": ");
  }
}
