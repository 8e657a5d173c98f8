package dev.shadegrown.tests.layout;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.Shaders;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Every core storage format is written, read, and where WebGPU allows it, both at once. */
class StorageTexturesTest {

  private static String source(String format) {
    boolean unsigned = format.endsWith("Uint");
    boolean signed = format.endsWith("Sint");
    return Javac.IMPORTS
        + """
        class Of%1$s {
          @Shader record Write(StorageTexture2D<%1$s> image) {
            @ComputeEntry void run(@Index IVec2 p) { image.store(p, %2$s); }
          }
          @Shader record Read(StorageTexture2D<%1$s> image, float[] out) {
            @ComputeEntry void run(@Index IVec2 p) { out[p.x()] = image.%3$s(p).x(); %4$s }
          }
          static float[] run(dev.shadegrown.runtime.Gpu gpu) {
            var image = StorageTexture2D.create(%1$s.class, 2, 1);
            float[] out = new float[2];
            gpu.run(new Write(image), 2, 1);
            gpu.run(new Read(image, out), 2, 1);
            return out;
          }
        }
        """
            .formatted(
                format,
                unsigned ? "uvec4(p.x())" : signed ? "ivec4(p.x())" : "vec4((float) p.x())",
                unsigned ? "loadUnsigned" : signed ? "loadInt" : "load",
                format.startsWith("R32")
                    ? "image.store(p, image."
                        + (unsigned ? "loadUnsigned" : signed ? "loadInt" : "load")
                        + "(p));"
                    : "");
  }

  @Test
  void eachFormatBindsWithEachAccess() {
    Compiled compiled =
        Javac.compile(
                Shaders.STORAGE_FORMATS.stream()
                    .map(StorageTexturesTest::source)
                    .toArray(String[]::new))
            .succeeded();
    try (Gpu gpu = Gpu.open()) {
      Shaders.STORAGE_FORMATS.forEach(
          format ->
              assertWithMessage(format)
                  .that((float[]) compiled.call("Of" + format, "run", gpu))
                  .isEqualTo(new float[] {0, 1}));
    }
    List<List<String>> shaders =
        compiled.files(".wgsl").stream()
            .map(
                file -> List.of(compiled.text(file), compiled.text(file.replace(".wgsl", ".json"))))
            .toList();
    String made =
        Browser.shared()
            .evaluate(
                """
                const gpu = await device();
                const counts = {};
                for (const [code, json] of input) {
                  const entries = JSON.parse(json).bindGroups[0].entries.map(b => {
                    if (b.storageAccess) counts[b.storageAccess] = (counts[b.storageAccess] ?? 0) + 1;
                    return {binding: b.binding, visibility: GPUShaderStage.COMPUTE,
                      ...b.storageFormat ? {storageTexture: {format: b.storageFormat, access: b.storageAccess}} : {buffer: {type: b.space}}};
                  });
                  await gpu.createComputePipelineAsync({compute: {module: gpu.createShaderModule({code})},
                      layout: gpu.createPipelineLayout({bindGroupLayouts: [gpu.createBindGroupLayout({entries})]})});
                }
                return Object.entries(counts).sort().join(' ');
                """,
                shaders)
            .getAsString();
    assertThat(made).isEqualTo("read-only,13 read-write,3 write-only,16");
  }
}
