package dev.shadegrown.tests.web;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.tests.web.Exports.await;
import static dev.shadegrown.tests.web.Exports.colorAt;
import static dev.shadegrown.tests.web.Exports.distance;
import static dev.shadegrown.tests.web.Exports.npm;
import static dev.shadegrown.tests.web.Exports.tsc;

import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Page;
import dev.shadegrown.testkit.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The programs in {@code examples/web}, and the declarations under the TypeScript compiler. */
class WebExamplesTest {
  @Test
  void declarationsAreStrictWithAndWithoutWebGpuTypes() throws IOException {
    Path usage = Exports.samples().resolve("usage.ts");
    Files.copy(Exports.RESOURCES.resolve("usage.ts"), usage);
    List<String> options =
        List.of(
            "--strict --noEmit --exactOptionalPropertyTypes --noUncheckedIndexedAccess --target es2022 --module preserve --lib es2022,dom --skipDefaultLibCheck"
                .split(" "));
    tsc(options, usage).in(Exports.samples()).run().succeeded();
    tsc(options, usage, npm("@webgpu/types").resolve("dist/index.d.ts"))
        .in(Exports.samples())
        .run()
        .succeeded();
  }

  @Test
  void theTypeScriptProgramBuildsWithViteAndRuns() throws IOException {
    Path project = Exports.example("vite");
    Exports.export(
        project.resolve("Orbits.java"), project.resolve("shaders"), "-Ashadegrown.minify=true");
    Files.createSymbolicLink(
        Files.createDirectories(project.resolve("node_modules/@webgpu")).resolve("types"),
        npm("@webgpu/types"));
    tsc("--skipDefaultLibCheck").in(project).run().succeeded();
    Command.of(Tools.node(), npm("vite").resolve("bin/vite.js"), "build", "--base", "./")
        .in(project)
        .run()
        .succeeded();
    try (Page page = Browser.shared().open(project.resolve("dist/index.html"))) {
      String output = "document.querySelector('output').value";
      await(page, "parseFloat(" + output + ".split(',')[1]) > 0.02");
      String[] place = page.evaluate("return " + output).getAsString().split(",", -1);
      assertThat(Math.hypot(Double.parseDouble(place[0]), Double.parseDouble(place[1])))
          .isWithin(0.005)
          .of(0.5);
      int[] pixels = page.screenshot().getRGB(0, 0, 480, 480, null, 0, 480);
      assertThat(Arrays.stream(pixels).filter(pixel -> distance(pixel, 0xffb34d) < 3).count())
          .isGreaterThan(5000);
      assertThat(page.problems()).isEmpty();
    }

    Path main = project.resolve("main.ts");
    Scratch.write(
        main,
        Exports.read(main)
            .replace("{ motes, dt", "{ motes: Dots.createIndexBuffer(device, [1]), dt"));
    Command.Result wrong = tsc("--skipDefaultLibCheck").in(project).run();
    assertThat(wrong.exit()).isNotEqualTo(0);
    assertThat(wrong.out()).contains("is not assignable to type 'BufferOf<\"Mote[]\">'");
  }

  @Test
  void aVideoIsSampledThroughAnExternalTexture() throws IOException {
    Path project = Exports.example("video");
    Path export = Exports.export(project.resolve("Ripple.java"), project.resolve("shaders"));
    assertThat(Exports.read(export.resolve("Ripple.wgsl"))).contains("texture_external");
    String drawn = "document.querySelector('canvas')?.dataset.drawn";
    try (Page page = Browser.shared().open(project.resolve("index.html"))) {
      await(page, drawn);
      assertThat(distance(colorAt(page, 0.1, 0.1), 0xd9532c)).isAtMost(12);
      assertThat(distance(colorAt(page, 0.9, 0.1), 0x17708a)).isAtMost(12);
      assertThat(distance(colorAt(page, 0.1, 0.9), 0xf0c850)).isAtMost(12);
      assertThat(page.problems()).isEmpty();
    }
    // The export's own page feeds it a VideoFrame, which WebGL2 can sample too.
    try (Page page = Browser.shared().open(export.resolve("index.html").toUri())) {
      await(page, drawn);
      int corner = colorAt(page, 0.06, 0.06);
      assertThat(distance(corner, 0xd74242)).isAtMost(3);
      page.evaluate("document.querySelectorAll('.preview button')[1].click();");
      await(page, drawn);
      assertThat(distance(colorAt(page, 0.06, 0.06), corner)).isAtMost(3);
      assertThat(page.problems()).isEmpty();
    }
  }
}
