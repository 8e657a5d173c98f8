package dev.shadegrown.tests.web;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.tests.web.Exports.awaitColor;
import static dev.shadegrown.tests.web.Exports.open;

import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.Page;
import dev.shadegrown.testkit.Scratch;
import org.junit.jupiter.api.Test;

/** The controls of the exported page, on the shaders of {@code Knobs.java}. */
class ControlsTest {
  private static String box(String name) {
    return "[type=number][aria-label='" + name + "']";
  }

  private static String value(Page page, String selector) {
    return page.evaluate("return document.querySelector(input).value;", selector).getAsString();
  }

  @Test
  void defaultsAndRangesAreReadAsJavaWritesThem() {
    try (Page page = open(Exports.knobs(), "Hinted")) {
      awaitColor(page, 0x804040);
      assertThat(page.problems()).isEmpty();
    }
  }

  @Test
  void javadocMayBeOnOneLineOrOnTheComponent() {
    try (Page page = open(Exports.knobs(), "OneLine")) {
      awaitColor(page, 0x336699);
    }
  }

  @Test
  void anArrayTakesADefaultForEachElement() {
    try (Page page = open(Exports.knobs(), "Palette")) {
      awaitColor(page, 0x336699);
      page.fill(box("colours.stops[1]"), "1");
      awaitColor(page, 0x33ff99);
    }
  }

  @Test
  void aHintThatCannotBeUsedIsAWarningAtItsLine() {
    String source =
        """
        import dev.shadegrown.*;
        /**
         * @param fine default 1
         * @param tint default red
         */
        @Shader
        record Bad(float fine, Vec3 tint, Inner inner) {
          /** Lit. @param reach from 0 to LIMIT */
          record Inner(float reach) {}

          @FragmentEntry Vec4 fragment() { return new Vec4(fine, tint.x(), inner.reach(), 1); }

          @Shader
          static class Plain {
            /** default 50% */
            final float level = Float.parseFloat("1");

            @FragmentEntry Vec4 fragment() { return new Vec4(level, 0, 0, 1); }
          }
        }
        """;
    Compiled exported =
        new Javac().source(source).options("-Ashadegrown.export=" + Scratch.folder()).run();
    assertThat(exported.succeeded().warnings().stream().map(Compiled.Message::line).toList())
        .containsExactly(4L, 8L, 15L);
    assertThat(exported.warnings().toString())
        .contains("[javadoc-hint] in the Javadoc of tint, \"default red\" is not a value");
    assertThat(Javac.compile(source).warnings()).isEmpty();
  }

  @Test
  void aBlendFactorALineWidthAndAMatrixGetControls() {
    try (Page page = open(Exports.knobs(), "Ambiguous")) {
      awaitColor(page, 0x803300);
      page.fill(box("t"), "0.2");
      page.fill(box("width"), "2");
      page.fill(box("turn, column 1, row 0"), "0.6");
      awaitColor(page, 0x336699);
      assertThat(page.problems()).isEmpty();
    }
  }

  @Test
  void aValueThatThePageSuppliesCanBeTakenOver() {
    try (Page page = open(Exports.knobs(), "Sized")) {
      awaitColor(page, 0x808000);
      page.fill(box("width"), "1");
      awaitColor(page, 0xff8000);
      page.click("[aria-label^='width follows']");
      awaitColor(page, 0x808000);
    }
  }

  @Test
  void aTypedValueStaysInItsRange() {
    try (Page page = open(Exports.knobs(), "Hinted")) {
      page.fill(box("reach"), "7");
      awaitColor(page, 0x808040);
      page.press("Tab");
      assertThat(value(page, box("reach"))).isEqualTo("4");
      // With no range, any number goes; and an empty box keeps the last one.
      page.fill(box("gain"), "30");
      assertThat(value(page, "[type=range][aria-label=gain]")).isEqualTo("30");
      page.fill(box("gain"), "");
      page.press("Tab");
      assertThat(value(page, box("gain"))).isEqualTo("30");
    }
  }

  @Test
  void theKeyboardChangesAControlAndKeepsItsFocus() {
    try (Page page = open(Exports.knobs(), "Hinted")) {
      page.focus("[type=range][aria-label=reach]");
      page.press("End");
      awaitColor(page, 0x808040);
      page.press("Home");
      awaitColor(page, 0x800040);
      page.press("ArrowRight");
      assertThat(value(page, box("reach"))).isEqualTo("0.04");
    }
  }

  @Test
  void onAPhoneThePictureStaysInViewOfEveryControl() {
    try (Page page = open(Exports.knobs(), "Ambiguous")) {
      page.resize(360, 560);
      page.fill(box("steps"), "3");
      assertThat(page.evaluate("return scrollY;").getAsInt()).isGreaterThan(300);
      awaitColor(page, 0x803300);
      String uncovered =
          """
          const seen = (element, y) => {
            const box = element.getBoundingClientRect();
            return document.elementFromPoint(box.left + 9, box.top + y * box.height) === element;
          };
          const canvas = document.querySelector("canvas");
          return [document.activeElement, canvas].every(it => seen(it, 0.1) && seen(it, 0.9));
          """;
      assertThat(page.evaluate(uncovered).getAsBoolean()).isTrue();
      page.focus(box("t"));
      assertThat(page.evaluate(uncovered).getAsBoolean()).isTrue();
    }
  }
}
