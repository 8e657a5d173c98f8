package dev.shadegrown.tests.web;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.tests.web.Exports.await;
import static dev.shadegrown.tests.web.Exports.colorAt;
import static dev.shadegrown.tests.web.Exports.distance;

import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Page;
import dev.shadegrown.testkit.Scratch;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PageTest {
  private static final String DRAWN = "document.querySelector('canvas')?.dataset.drawn";

  private static Page open(URI page, String shader) {
    return Browser.shared().open(URI.create(page + "#" + shader));
  }

  private static URI file() {
    return Exports.samples().resolve("index.html").toUri();
  }

  private static String text(Page page, String selector) {
    return page.evaluate("return document.querySelector(input).textContent;", selector)
        .getAsString();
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
    String html = Exports.read(Exports.samples().resolve("index.html"));
    Path folder = Scratch.folder();
    Scratch.write(
        folder.resolve("index.html"),
        html.replaceFirst("<body>", "<body><script>delete Navigator.prototype.gpu</script>"));
    try (Page page = open(Browser.shared().serve(folder).resolve("index.html"), "Gradient")) {
      checkPreview(page, "WebGL2");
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
      assertThat(text(page, "pre")).contains("// */ </pre></script> ` ${attacked = true}");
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
      var names =
          page.evaluate(
                  "return [...document.querySelectorAll('nav option')].map(each => each.value);")
              .getAsJsonArray();
      assertThat(names).hasSize(11);
      for (var name : names) {
        page.evaluate("location.hash = input;", name);
        await(page, "document.querySelector('h1').textContent === " + name);
        assertThat(page.evaluate("return document.documentElement.scrollWidth;").getAsInt())
            .isAtMost(360);
      }
      assertThat(page.problems()).isEmpty();
    }
  }
}
