package dev.shadegrown.tests.web;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.gson.JsonElement;
import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Page;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** The programs that the exported page shows under "Use it" run as they stand. */
class OutlinesTest {
  private static final String RUN =
      """
      const original = GPUAdapter.prototype.requestDevice;
      let device;
      let commands = 0;
      GPUAdapter.prototype.requestDevice = async function (options) {
        device = await original.call(this, options);
        device.pushErrorScope("validation");
        return device;
      };
      const counted = [
        [GPURenderPassEncoder, "draw"],
        [GPUComputePassEncoder, "dispatchWorkgroups"],
      ].map(([{ prototype }, name]) => [prototype, name, prototype[name]]);
      for (const [prototype, name, method] of counted) {
        prototype[name] = function (...values) {
          commands++;
          return method.apply(this, values);
        };
      }
      try {
        // Only the import's address changes, since a blob has no folder.
        const code = input.code.replace('from "./', `from "${input.folder}`);
        await import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
        await device.queue.onSubmittedWorkDone();
        return (await device.popErrorScope())?.message ?? (commands > 0 ? "" : "it runs nothing");
      } catch (error) {
        return String(error);
      } finally {
        GPUAdapter.prototype.requestDevice = original;
        counted.forEach(([prototype, name, method]) => (prototype[name] = method));
        device?.destroy();
      }
      """;

  /** Runs each outline of an export, and returns them by the shader's name. */
  private static Map<String, String> runAll(Path export) {
    Map<String, String> outlines = new TreeMap<>();
    try (Page page = Exports.open(export, "")) {
      for (String name : Exports.shaderNames(page)) {
        Exports.show(page, name);
        outlines.put(name, Exports.text(page, "section:nth-of-type(2) pre"));
      }
    }
    String folder = Browser.shared().serve(export).toString();
    outlines.forEach(
        (name, code) -> {
          JsonElement error =
              Browser.shared().evaluate(RUN, Map.of("code", code, "folder", folder));
          // Chromium's software device has no f16.
          String lacking =
              "Error: Halves needs the feature \"shader-f16\"; this GPU does not have it";
          assertWithMessage(code).that(error.getAsString()).isAnyOf("", lacking);
        });
    return outlines;
  }

  @Test
  void ofTheExamples() {
    Map<String, String> outlines = runAll(Exports.EXAMPLES);
    assertThat(outlines.size()).isAtLeast(28);
    assertThat(outlines.get("Boids_Paint")).contains("const count = 3; // from the array");
    assertThat(outlines.get("Particles_Glow")).contains("const count = 3 * length;");
  }

  @Test
  void withAwkwardNames() {
    assertThat(runAll(Exports.samples()).get("Visit")).contains("shader.set_(1);");
  }

  @Test
  void withEveryKindOfTextureAndTarget() {
    assertThat(runAll(Exports.knobs()).get("Textures")).contains("const count = 6;");
  }
}
