package dev.shadegrown.tests.targets;

import static com.google.common.truth.Truth.assertThat;

import com.google.gson.JsonElement;
import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Scratch;
import dev.shadegrown.testkit.Shaders;
import dev.shadegrown.tests.wgsl.ReadBack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Every shader that this build compiled is valid for the strictest compiler of its language. */
class EmittedFilesTest {
  private static final Path ROOT = Path.of(System.getProperty("shadegrown.root"));

  private static final String COMPILE_IN_WEBGL =
      """
      const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
      return input.map(({vertex, source}) => {
        const shader = gl.createShader(vertex ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        const valid = gl.getShaderParameter(shader, gl.COMPILE_STATUS);
        return valid ? '' : gl.getShaderInfoLog(shader) + source;
      }).filter(error => error);
      """;

  @Test
  void theExamplesAreValid() throws IOException {
    validate(ROOT.resolve("examples/target/classes"));
  }

  @Test
  void theExamplesReadBackAsTheirReflection() throws IOException {
    ReadBack.check(ROOT.resolve("examples/target/classes"));
  }

  @Test
  void theShadersOfTheTestsAreValid() throws IOException {
    validate(ROOT.resolve("tests/target/test-classes"));
  }

  @Test
  void theShadersThatExerciseLoweringAreValid() throws IOException {
    validate(Build.ES.compiled().output());
    validate(Build.MINIFIED.compiled().output());
  }

  @Test
  void webGlRefusesWhatOnlyEs310Has() {
    assertThat(
            webGlErrors(List.of(Map.of("source", "#version 300 es\nint a[2][2];\nvoid main() {}"))))
        .hasSize(1);
  }

  private static void validate(Path folder) throws IOException {
    List<String> wgsl = new ArrayList<>();
    List<Path> glsl = new ArrayList<>();
    List<Map<String, Object>> webGl = new ArrayList<>();
    for (Path file : Scratch.filesUnder(folder)) {
      String name = file.toString();
      if (file.getFileName().toString().startsWith("AbortTest_")) {
        // These are wrong on purpose.
        continue;
      }
      if (file.startsWith(folder.resolve("wgsl"))) {
        // The hand-written inputs of WgslRunTest, which are not emitted, and have meant mistakes.
        continue;
      }
      if (name.endsWith(".wgsl")) {
        wgsl.add(Files.readString(file));
      } else if (name.matches(".*\\.(vert|frag|comp)")) {
        glsl.add(file);
        String source = Files.readString(file);
        if (source.startsWith("#version 300 es")) {
          webGl.add(Map.of("vertex", name.endsWith(".vert"), "source", source));
        }
      }
    }
    // Chromium's software device lacks these features; DawnTest checks those shaders.
    for (String feature : List.of("f16", "dual_source_blending", "primitive_index")) {
      wgsl.removeIf(source -> source.contains("enable " + feature + ";"));
    }
    // Those that only the runtime can run say so, in a way that no host accepts.
    wgsl.removeIf(source -> source.contains("needs_the_Java_runtime"));
    assertThat(wgsl).isNotEmpty();
    Shaders.validateWgsl(wgsl.toArray(String[]::new));
    Shaders.validateGlsl(glsl);
    assertThat(webGlErrors(webGl)).isEmpty();
  }

  private static List<JsonElement> webGlErrors(List<Map<String, Object>> shaders) {
    return Browser.shared().evaluate(COMPILE_IN_WEBGL, shaders).getAsJsonArray().asList();
  }
}
