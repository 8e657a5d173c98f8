package dev.shadegrown.tests.web;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.tests.web.Exports.DRAWN;
import static dev.shadegrown.tests.web.Exports.await;
import static dev.shadegrown.tests.web.Exports.colorAt;
import static dev.shadegrown.tests.web.Exports.distance;
import static dev.shadegrown.tests.web.Exports.text;

import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Page;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageTest {
  private static Page open(URI page, String shader) {
    return Browser.shared().open(URI.create(page + "#" + shader));
  }

  private static URI file() {
    return Exports.samples().resolve("index.html").toUri();
  }

  /** The gradient is red to the right and green downwards, and its control sets blue. */
  private static void checkPreview(Page page, String api) {
    await(page, DRAWN);
    assertThat(text(page, ".preview [aria-pressed=true]")).isEqualTo(api);
    assertThat(distance(colorAt(page, 0.2, 0.6), 0x339940)).isAtMost(2);
    page.evaluate(
        """
        const slider = document.querySelector("[type=range][aria-label=blue]");
        slider.value = 1;
        delete document.querySelector("canvas").dataset.drawn;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        """);
    await(page, DRAWN);
    await(page, "(await new Promise(done => setTimeout(done, 100, true)))");
    assertThat(distance(colorAt(page, 0.8, 0.2), 0xcc33ff)).isAtMost(2);
    assertThat(page.problems()).isEmpty();
  }

  @Test
  void runsOnWebGpuFromAFile() {
    try (Page page = open(file(), "Gradient")) {
      checkPreview(page, "WebGPU");
    }
  }

  @Test
  void fallsBackToWebGlOnAServer() {
    try (Page page =
        Exports.open(Exports.samples(), "Gradient", "delete Navigator.prototype.gpu")) {
      checkPreview(page, "WebGL2");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GPUCanvasContext.prototype.configure = () => { throw new Error('no canvas'); }",
        "GPURenderPassEncoder.prototype.setPipeline = () => {}",
        "GPUQueue.prototype.submit = () => {}",
        """
        const { createCommandEncoder } = GPUDevice.prototype;
        GPUDevice.prototype.createCommandEncoder = function () {
          this.destroy();
          return createCommandEncoder.call(this);
        };
        """
      })
  void webGlTakesOverIfTheFirstDrawFails(String fault) {
    try (Page page = Exports.open(Exports.samples(), "Gradient", fault)) {
      Exports.awaitColor(page, 0x808040);
      assertThat(text(page, ".preview [aria-pressed=true]")).isEqualTo("WebGL2");
      assertThat(text(page, ".side [role=status]")).startsWith("WebGPU failed");
    }
  }

  /** The test card is red at its top left and violet at its top right. */
  @Test
  void findsTheShapeThatCoversTheScreenAndSuppliesATexture() {
    try (Page page = open(file(), "Quad")) {
      await(page, DRAWN);
      for (int api = 0; api < 2; api++) {
        page.evaluate("document.querySelectorAll('.preview button')[input].click();", api);
        await(page, DRAWN);
        assertThat(distance(colorAt(page, 0.06, 0.06), 0xd74242)).isAtMost(3);
        assertThat(distance(colorAt(page, 0.94, 0.06), 0xc381e4)).isAtMost(3);
      }
      assertThat(page.problems()).isEmpty();
    }
  }

  @Test
  void showsHostileWordsAsText() {
    try (Page page = open(file(), "Hostile")) {
      await(page, DRAWN);
      assertThat(text(page, "header"))
          .contains("</script><script>globalThis.attacked = true</script><img src=x");
      assertThat(text(page, ".side")).contains("<b onmouseover=\"attacked = true\">bold</b>");
      assertThat(text(page, "pre")).contains("/** </pre></script> ` ${attacked = true} */");
      assertThat(
              page.evaluate(
                      "return [globalThis.attacked, document.querySelector('img, [onmouseover],"
                          + " [role=alert]')];")
                  .toString())
          .isEqualTo("[null,null]");
      assertThat(page.problems()).isEmpty();
    }
  }

  @Test
  void everyShaderFitsAPhoneAndShowsItsLayouts() {
    try (Page page = open(file(), "Copy")) {
      page.resize(360, 640);
      await(page, "document.querySelector('h1')");
      assertThat(text(page, ".layouts")).contains("positionvec3<f32>012massf32124modeMode164");
      assertThat(text(page, "main")).contains("record Copy(float[] from");
      assertThat(text(page, "main")).contains("var<storage, read_write> to: array<f32>;");
      List<String> names = Exports.shaderNames(page);
      assertThat(names).containsAtLeast("Copy", "Gradient", "Hostile");
      for (String name : names) {
        Exports.show(page, name);
        assertThat(page.evaluate("return document.documentElement.scrollWidth;").getAsInt())
            .isAtMost(360);
      }
      assertThat(page.problems()).isEmpty();
    }
  }
}
