package dev.shadegrown.tests.targets;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.Shaders;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which GLSL an entry gets, and why. */
class DialectTest {
  private static final String MIXED =
      Javac.IMPORTS
          + """
          @Shader
          public record Mixed(Texture2D<Vec4> image, Sampler linear, @Half float[] halves, int[] out) {
            @VertexEntry Vec4 plain(@VertexIndex int i) { return vec4(i); }
            @FragmentEntry Vec4 gathers() {
              return image.gather(0, linear, vec2(0f));
            }
            @FragmentEntry Vec4 perSample(@SampleIndex int i) { return vec4(i); }
            @FragmentEntry Vec4 small() { return vec4(halves[0]); }
            @ComputeEntry void raw() { out[0] = one(); }
            @Raw(wgsl = "1") static int one() { return 1; }
          }
          """;

  @Test
  void anEntryTakesTheLowestDialectThatHasWhatItNeeds() {
    Compiled compiled = Javac.compile(MIXED).succeeded();
    assertThat(compiled.files(".vert", ".frag", ".comp"))
        .containsExactly("Mixed.plain.vert", "Mixed.gathers.frag");
    assertThat(forms(compiled))
        .containsExactly(
            "300 es: null",
            "310 es: GLSL ES 3.00 has no form of gather",
            "null: GLSL ES 3.10 has no shading for each sample",
            "null: GLSL ES 3.10 has no 16-bit floats, such as in halves",
            "null: GLSL ES 3.10 has no text for the @Raw method one")
        .inOrder();
    Shaders.validateGlsl("frag", compiled.text("Mixed.gathers.frag"));
  }

  @Test
  void desktopGlslShadesEachSample() {
    Compiled compiled = new Javac().source(MIXED).options("-Ashadegrown.glsl=desktop").run();
    assertThat(compiled.text("Mixed.plain.vert")).startsWith("#version 330 core\n");
    assertThat(compiled.text("Mixed.perSample.frag")).startsWith("#version 430 core\n");
    Shaders.validateGlsl(
        compiled.files(".vert", ".frag").stream().map(compiled.output()::resolve).toList());
  }

  @Test
  void onlyWebGpuAndDesktopGlslHaveThePrimitiveIndexAndABlendSource() {
    String source =
        Javac.IMPORTS
            + """
            @Shader record Mixed() {
              record Out(Vec4 color, @BlendSource Vec4 weight) {}
              @FragmentEntry Vec4 picks(@PrimitiveIndex int i) { return vec4((float) i); }
              @FragmentEntry Out blends() { return new Out(Vec4.ZERO, Vec4.ONE); }
            }
            """;
    assertThat(forms(Javac.compile(source).succeeded()))
        .containsExactly(
            "null: GLSL ES 3.10 has no primitive index",
            "null: GLSL ES 3.10 has no dual-source blending");
    Compiled desktop = new Javac().source(source).options("-Ashadegrown.glsl=desktop").run();
    Shaders.validateGlsl(desktop.files(".frag").stream().map(desktop.output()::resolve).toList());
    assertThat(desktop.text("Mixed.blends.frag")).contains("index = 1) out vec4 out_weight");
    // Chromium's software driver has neither feature, so it cannot judge the WGSL.
    assertThat(desktop.text("Mixed.wgsl"))
        .contains("enable dual_source_blending;\nenable primitive_index;");
    assertThat(Build.reflection(desktop, "Mixed").requiredFeatures())
        .containsExactly("primitive-index", "dual-source-blending");
  }

  @Test
  void aDemandedDialectMakesTheReasonAnErrorAtItsCause() {
    Compilation compilation =
        new Javac().source(MIXED).options("-Ashadegrown.glsl=es300").compileInMemory();
    assertThat(compilation).hadErrorCount(4);
    assertThat(compilation)
        .hadErrorContaining(
            "[glsl-dialect] GLSL ES 3.00 has no form of gather, which the entry gathers needs")
        .inFile(Javac.file(MIXED))
        .onLine(5);
  }

  @Test
  void theVersionLineCanBeLeftOut() {
    assertThat(Build.DESKTOP.compiled().text("Scene.vertex.vert")).doesNotContain("#version");
  }

  private static List<String> forms(Compiled compiled) {
    return Build.reflection(compiled, "Mixed").entries().stream()
        .map(entry -> entry.glsl().version() + ": " + entry.glsl().reason())
        .toList();
  }
}
