package dev.shadegrown.tests.layout;

import static com.google.common.truth.Truth.assertWithMessage;

import com.google.gson.JsonElement;
import dev.shadegrown.ChannelType;
import dev.shadegrown.VertexFormat;
import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.reflect.Codecs;
import dev.shadegrown.reflect.Reflection;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Every vertex format, and every type in its own layout, read from the second of two instances. */
class VertexFormatsTest {
  /** A member's declaration, its value, and how the shader makes the expected four floats of it. */
  private record Attribute(String type, String value, String show, List<Float> expected) {}

  private static final List<Attribute> NATURAL =
      List.of(
          new Attribute("boolean", "true", "vec4(# ? 1f : 0f)", List.of(1f, 1f, 1f, 1f)),
          new Attribute(
              "Mat3",
              "new Mat3(vec3(1f), vec3(2f), vec3(3f, 4f, 5f))",
              "vec4(#.c2(), #.c1().z())",
              List.of(3f, 4f, 5f, 2f)),
          new Attribute("Kind", "Kind.C", "vec4((float) #.ordinal())", List.of(2f, 2f, 2f, 2f)),
          new Attribute(
              "long",
              "-5L << 32 | 7",
              "vec4((int) #, (int) (# >> 32), 0f, 0f)",
              List.of(7f, -5f, 0f, 0f)),
          new Attribute(
              "@Length(3) byte[]",
              "new byte[] {-1, 2, -3}",
              "vec4(#[0], #[1], #[2], 0f)",
              List.of(-1f, 2f, -3f, 0f)),
          new Attribute(
              "Inner",
              "new Inner(1f, vec2(2f, 3f))",
              "vec4(#.a(), #.b(), 0f)",
              List.of(1f, 2f, 3f, 0f)),
          new Attribute(
              "UVec3",
              "new UVec3(4, 5, 6)",
              "vec4(#.x(), #.y(), #.z(), 0f)",
              List.of(4f, 5f, 6f, 0f)));

  private static Attribute of(VertexFormat format) {
    ChannelType kind = format.channelType();
    boolean integers = kind == ChannelType.UINT || kind == ChannelType.SINT;
    List<Float> values =
        switch (kind) {
          case UNORM -> List.of(0.2f, 0.4f, 0.6f, 1f);
          case SNORM, FLOAT -> List.of(-0.5f, 0.25f, 0.75f, -1f);
          case UINT -> List.of(200f, 3f, 255f, 7f);
          case SINT -> List.of(-3f, 100f, -128f, 127f);
        };
    int n = format.channels();
    String type = n == 1 ? (integers ? "int" : "float") : (integers ? "IVec" : "Vec") + n;
    String parts =
        values.stream()
            .limit(n)
            .map(value -> integers ? String.valueOf(value.intValue()) : value + "f")
            .collect(Collectors.joining(", "));
    String show =
        IntStream.range(0, 4)
            .mapToObj(
                i -> i >= n ? "0f" : n == 1 ? "(float) #" : "(float) #." + "xyzw".charAt(i) + "()")
            .collect(Collectors.joining(", ", "vec4(", ")"));
    return new Attribute(
        "@Format(VertexFormat." + format.name() + ") " + type,
        n == 1 ? parts : "new " + type + "(" + parts + ")",
        show,
        IntStream.range(0, 4).mapToObj(i -> i < n ? values.get(i) : 0f).toList());
  }

  private static String source(String name, List<Attribute> attributes) {
    java.util.function.Function<IntFunction<String>, String> each =
        part ->
            IntStream.range(0, attributes.size()).mapToObj(part).collect(Collectors.joining(", "));
    return Javac.IMPORTS
        + """
        class %1$s {
          enum Kind { A, B, C }
          record Inner(float a, Vec2 b) {}
          %2$s record In(%3$s) {}
          record Out(@ClipPosition Vec4 clip, @Interpolate(Interpolation.FLAT) @Length(%4$d) Vec4[] shown) {}

          @Shader record Main() {
            @VertexEntry Out vertex(@VertexIndex int i, @PerInstance In in) {
              return new Out(vec4(i == 1 ? 3f : -1f, i == 2 ? 3f : -1f, 0f, 1f), new Vec4[] {%5$s});
            }
            @FragmentEntry Vec4 fragment(Out in) { return in.shown()[(int) in.clip().x()]; }
          }

          static In[] instances() { return new In[] {new In(%6$s), new In(%6$s)}; }

          static float[] draw(dev.shadegrown.runtime.Gpu gpu) {
            var target = gpu.texture(Rgba32Float.class, %4$d, 1);
            var draw = %1$s_MainGpu.bind(gpu).pipeline(dev.shadegrown.runtime.DrawState.OPAQUE).vertex(gpu.buffer(instances())).count(3);
            gpu.render(target.clear(), pass -> pass.draw(draw));
            return target.readFloats();
          }
        }
        """
            .formatted(
                name,
                name.equals("Tight") ? "@Packed" : "",
                each.apply(i -> attributes.get(i).type() + " a" + i),
                attributes.size(),
                each.apply(i -> attributes.get(i).show().replace("#", "in.a" + i + "()")),
                each.apply(i -> attributes.get(i).value()));
  }

  @Test
  void attributesArriveInBothImplementationsOfWebGpu() {
    Map<String, List<Attribute>> shaders =
        new TreeMap<>(Map.of("Natural", NATURAL, "Tight", NATURAL));
    VertexFormat[] formats = VertexFormat.values();
    for (int i = 0; i < formats.length; i++) {
      shaders.computeIfAbsent("Formats" + i % 3, name -> new ArrayList<>()).add(of(formats[i]));
    }
    Javac javac = new Javac();
    shaders.forEach((name, attributes) -> javac.source(source(name, attributes)));
    Compiled compiled = javac.run().validated();
    try (Gpu gpu = Gpu.open()) {
      shaders.forEach(
          (name, attributes) -> {
            List<Float> expected =
                attributes.stream().flatMap(attribute -> attribute.expected().stream()).toList();
            assertWithMessage("%s on wgpu-native", name)
                .that((float[]) compiled.call(name, "draw", gpu))
                .usingTolerance(0.005)
                .containsExactlyElementsIn(expected)
                .inOrder();
            assertWithMessage("%s in Chromium", name)
                .that(inChromium(compiled, name, attributes.size()))
                .usingTolerance(0.005)
                .containsExactlyElementsIn(expected)
                .inOrder();
          });
    }
  }

  private static double[] inChromium(Compiled compiled, String name, int width) {
    Reflection reflection =
        LayoutCase.unchecked(
            () ->
                (Reflection) compiled.load(name + "_MainShader").getField("REFLECTION").get(null));
    Object instances = compiled.call(name, "instances");
    ByteBuffer encoded =
        encode(
            Codecs.array(
                instances.getClass(),
                reflection.entry("vertex").vertexBuffers().getFirst().packing()),
            instances);
    byte[] bytes = new byte[encoded.limit()];
    encoded.get(bytes);
    return Browser.shared()
        .evaluate(
            """
            const gpu = await device();
            gpu.pushErrorScope('validation');
            const module = gpu.createShaderModule({code: input.wgsl});
            const pipeline = gpu.createRenderPipeline({
              layout: gpu.createPipelineLayout({bindGroupLayouts: []}),
              vertex: {module, buffers: JSON.parse(input.json).entries[0].vertexBuffers},
              fragment: {module, targets: [{format: 'rgba32float'}]}});
            const instances = gpu.createBuffer({size: input.bytes.length, usage: GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_DST});
            gpu.queue.writeBuffer(instances, 0, new Int8Array(input.bytes));
            const texture = gpu.createTexture({size: [input.width, 1], format: 'rgba32float',
                usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC});
            const buffer = gpu.createBuffer({size: 16 * input.width, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST});
            const encoder = gpu.createCommandEncoder();
            const pass = encoder.beginRenderPass({colorAttachments: [{view: texture.createView(), loadOp: 'clear', storeOp: 'store'}]});
            pass.setPipeline(pipeline);
            pass.setVertexBuffer(0, instances);
            pass.draw(3, 2);
            pass.end();
            encoder.copyTextureToBuffer({texture}, {buffer}, [input.width, 1]);
            gpu.queue.submit([encoder.finish()]);
            const error = await gpu.popErrorScope();
            if (error) throw new Error(error.message);
            await buffer.mapAsync(GPUMapMode.READ);
            return new Float32Array(buffer.getMappedRange());
            """,
            Map.of(
                "wgsl",
                compiled.text(name + "_Main.wgsl"),
                "json",
                compiled.text(name + "_Main.json"),
                "bytes",
                bytes,
                "width",
                width))
        .getAsJsonArray()
        .asList()
        .stream()
        .mapToDouble(JsonElement::getAsDouble)
        .toArray();
  }

  private static <A> ByteBuffer encode(ArrayCodec<A> codec, Object values) {
    return codec.encode(codec.type().cast(values));
  }
}
