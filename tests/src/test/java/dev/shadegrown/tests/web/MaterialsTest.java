package dev.shadegrown.tests.web;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.Page;
import dev.shadegrown.testkit.Scratch;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Exported modules take a material as one object, whose textures may be left out. */
class MaterialsTest {
  private static final String START =
      """
      const painted = await import(input + "Painted.js");
      const material = sampler => ({ surface: { layer: { sampler }, gain: 0.5 } });
      """;

  private static Path folder;

  @BeforeAll
  static void export() {
    folder = Scratch.folder();
    new Javac()
        .source(
            Javac.IMPORTS
                + """
                @Shader record Painted(Surface surface) {
                  record Layer(@Fallback({0.8f, 0.4f, 0, 1}) Texture2D<Vec4> image, Sampler sampler) {}
                  record Surface(Layer layer, TextureCube<Vec4> sky, float gain) {}
                  @FragmentEntry Vec4 paint(Vec2 uv) {
                    Layer layer = surface.layer();
                    Vec4 sky = surface.sky().sample(layer.sampler(), vec3(1f));
                    return layer.image().sample(layer.sampler(), uv).mul(sky).mul(surface.gain()).withW(1f);
                  }
                }
                @BindGroup record Scene(DepthTexture2D map) {}
                @Shader record Cast(Scene scene) {
                  @VertexEntry Vec4 vertex(@VertexIndex int i) { return vec4(i & 1, i >> 1, 0.5f, 1f); }
                }
                @Shader record Plain(Painted.Layer layer) {
                  @FragmentEntry Vec4 paint(Vec2 uv) { return layer.image().sample(layer.sampler(), uv); }
                }\
                """)
        .options("-Ashadegrown.export=" + folder)
        .run()
        .succeeded();
  }

  private static String run(String script) {
    return Browser.shared()
        .evaluate(START + script, Browser.shared().serve(folder).toString())
        .toString();
  }

  @Test
  void inWebGpu() {
    assertThat(
            run(
                """
                const gpu = await device();
                const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
                const texture = gpu.createTexture({ size: [1, 1], format: "rgba8unorm", usage });
                const buffer = gpu.createBuffer({ size: 4, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
                const encoder = gpu.createCommandEncoder();
                const pass = encoder.beginRenderPass({
                  colorAttachments: [{ view: texture.createView(), loadOp: "clear", storeOp: "store" }],
                });
                painted.bind(gpu, material(gpu.createSampler())).pipeline({ targets: [{ format: "rgba8unorm" }] }).draw(pass);
                pass.end();
                encoder.copyTextureToBuffer({ texture }, { buffer }, [1, 1]);
                gpu.queue.submit([encoder.finish()]);
                await buffer.mapAsync(GPUMapMode.READ);
                return new Uint8Array(buffer.getMappedRange());
                """))
        .isEqualTo("[102,51,0,255]");
  }

  @Test
  void aGroupWithAShadowMapServesThePassThatDrawsIt() {
    assertThat(
            run(
                """
                const cast = await import(input + "Cast.js");
                const gpu = await device();
                gpu.pushErrorScope("validation");
                const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
                const map = gpu.createTexture({ size: [1, 1], format: "depth32float", usage });
                const bound = cast.bind(gpu, { scene: cast.Scene.bind(gpu, { map }) });
                const encoder = gpu.createCommandEncoder();
                const pass = encoder.beginRenderPass({
                  colorAttachments: [],
                  depthStencilAttachment: { view: map.createView(), depthLoadOp: "load", depthStoreOp: "store" },
                });
                bound.pipeline({ depthStencil: "depth32float" }).draw(pass, { count: 3 });
                pass.end();
                gpu.queue.submit([encoder.finish()]);
                return (await gpu.popErrorScope())?.message ?? "accepted";
                """))
        .isEqualTo("\"accepted\"");
  }

  @Test
  void inWebGl() {
    assertThat(
            run(
                """
                const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
                const bound = painted.bindWebGL(gl, material(gl.createSampler()));
                bound.pipeline().draw();
                const pixel = new Uint8Array(4);
                gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
                try { bound.set({ surface: { gain: 1 } }); } catch (error) { return [pixel, error.message]; }
                """))
        .isEqualTo("[[102,51,0,255],\"Painted needs a value for surface.layer.sampler\"]");
  }

  @Test
  void thePageShowsIt() {
    try (Page page = Exports.open(folder, "Plain")) {
      Exports.await(page, Exports.DRAWN);
      assertThat(page.problems()).isEmpty();
    }
    assertThat(Exports.read(folder.resolve("Painted.d.ts"))).contains("image?: sg.Texture | null;");
  }
}
