package dev.shadegrown.tests.web;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.shadegrown.tests.web.Exports.await;
import static dev.shadegrown.tests.web.Exports.open;
import static dev.shadegrown.tests.web.Exports.show;
import static dev.shadegrown.tests.web.Exports.text;

import dev.shadegrown.testkit.Page;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Finding a shader on the exported page, and reading about it. */
class NavigationTest {
  private static final String LISTED =
      """
      const shown = [...document.querySelectorAll("nav a")].filter(link => link.checkVisibility());
      return shown.map(link => link.title).join();
      """;

  @Test
  void aShaderWithNoPictureSaysWhy() {
    try (Page page = open(Exports.EXAMPLES, "Saxpy")) {
      assertThat(text(page, ".notice")).contains("no fragment entry, and only computes");
      show(page, "Boids_Paint");
      assertThat(text(page, ".notice")).contains("vertex needs vertex buffers");
      show(page, "Life_Paint");
      assertThat(text(page, ".notice")).contains("cells is a storage buffer");
      for (String name : Exports.shaderNames(page)) {
        show(page, name);
        assertWithMessage(name)
            .that(
                page.evaluate("return document.querySelector('canvas, .notice li');").isJsonNull())
            .isFalse();
      }
    }
  }

  @Test
  void aLinkToAnUnknownNameSaysSo() {
    try (Page page = open(Exports.knobs(), "Gone")) {
      assertThat(text(page, "main [role=alert]")).contains("no shader named Gone");
      page.evaluate("location.hash = '%E0%<b>';");
      await(page, "document.querySelector('main code').textContent.startsWith('%E0')");
      page.click("nav a[title=Sized]");
      await(page, "document.querySelector('h1').textContent === 'Sized'");
      assertThat(page.problems()).isEmpty();
    }
  }

  @Test
  void theFilterNarrowsTheListAndEnterOpensTheFirst() {
    try (Page page = open(Exports.EXAMPLES, "Saxpy")) {
      page.resize(1200, 800);
      page.fill("nav input", "boids PAI");
      assertThat(page.evaluate(LISTED).getAsString()).isEqualTo("Boids_Paint");
      assertThat(Exports.shaderNames(page)).containsExactly("Boids_Paint");
      page.press("Enter");
      await(page, "document.querySelector('h1').textContent === 'Boids_Paint'");
      page.fill("nav input", "zzz");
      assertThat(page.evaluate(LISTED).getAsString()).isEmpty();
      assertThat(text(page, "nav [role=status]")).isEqualTo("No shader matches.");
    }
  }

  @Test
  void theKeyboardKeepsItsPlaceInTheList() {
    try (Page page = open(Exports.knobs(), "Ambiguous")) {
      page.focus("nav a[title=Hinted]");
      page.press("Enter");
      await(page, "document.querySelector('h1').textContent === 'Hinted'");
      assertThat(page.evaluate("return document.activeElement.title;").getAsString())
          .isEqualTo("Hinted");
      page.resize(360, 640);
      page.focus("nav select");
      for (String next : List.of("OneLine", "Palette")) {
        page.press("ArrowDown");
        await(page, "document.querySelector('h1').textContent === '" + next + "'");
      }
    }
  }

  @Test
  void javadocIsPlainText() {
    try (Page page = open(Exports.knobs(), "Hinted")) {
      assertThat(text(page, "header"))
          .isEqualTo("HintedShows its tint in one Channel.Nothing & more.");
    }
  }

  @Test
  void theCopyButtonSaysWhatItDid() {
    try (Page page = open(Exports.knobs(), "Textures")) {
      String button = "section:nth-of-type(2) .last";
      page.click(button);
      await(page, "document.querySelector('" + button + "').textContent === 'Copied'");
      String outline = text(page, "section:nth-of-type(2) pre");
      assertThat(page.evaluate("return navigator.clipboard.readText();").getAsString())
          .isEqualTo(outline);

      page.evaluate("delete Navigator.prototype.clipboard;");
      page.click(button);
      assertThat(text(page, button)).startsWith("Selected");
      assertThat(page.evaluate("return getSelection().toString();").getAsString())
          .isEqualTo(outline);
    }
  }
}
