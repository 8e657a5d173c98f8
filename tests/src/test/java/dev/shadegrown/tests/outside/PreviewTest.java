package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Scratch;
import dev.shadegrown.testkit.Xvfb;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class PreviewTest {
  private static final String FLAT =
      """
      import dev.shadegrown.*;

      @Shader
      record Flat() {
        @FragmentEntry
        Vec4 color() {
          return Palette.COLOR;
        }
      }
      """;

  private final Path folder = Scratch.folder();

  @Test
  void theWindowFollowsEachSaveAndKeepsTheLastGoodPicture() throws InterruptedException {
    write("Flat.java", FLAT);
    writePalette("1, 0, 0, 1");
    try (Xvfb xvfb = new Xvfb(160, 120);
        Command.Running preview = xvfb.show(preview("Flat.java", "--size", "160x120")).start()) {
      preview.awaitOutput("loaded in");
      awaitColor(xvfb, 0xffff0000);

      write("Flat.java", FLAT.replace("COLOR", "COLOUR"));
      preview.awaitOutput("(?s)Flat.java:7: error: .*waiting for a fix");
      awaitColor(xvfb, 0xffff0000);

      writePalette("0, 0, 1, 1");
      write("Flat.java", FLAT);
      awaitColor(xvfb, 0xff0000ff);
    }
  }

  @Test
  void aPictureGetsTheTimeTheSizeTheMouseAndDefaults() throws IOException {
    write(
        "Inputs.java",
        """
        import dev.shadegrown.*;

        /**
         * @param gain default (0.25, 4)
         * @param on default true
         */
        @Shader
        record Inputs(Vec2 iMouse, float time, IVec2 resolution, float width, Vec2 gain, boolean on) {
          @FragmentEntry
          Vec4 color(Vec2 uv) {
            float red = on ? time * gain.x() * gain.y() : 0;
            return new Vec4(red, resolution.x() / 255f, uv.x() * width > iMouse.y() ? 1 : 0, 1);
          }
        }
        """);
    preview("Inputs.java", "-o", "a.png", "--size", "32x8", "--time", "1", "--mouse", "3,16")
        .run()
        .succeeded();
    BufferedImage picture = ImageIO.read(folder.resolve("a.png").toFile());
    assertThat(List.of(picture.getRGB(15, 0), picture.getRGB(16, 7)))
        .containsExactly(0xffff2000, 0xffff20ff)
        .inOrder();
  }

  @Test
  void aPictureGetsDefaultsAsTheyAreWrittenInJava() throws IOException {
    write(
        "Tinted.java",
        """
        import dev.shadegrown.*;

        /**
         * @param tint default vec3(1, 0.5, 0.25)
         * @param mode default Mode.BLUE
         * @param t default {@code 0.5} @param width from 0.0f to 4.0f
         * @param on default true; @param turn default mat2(0, 1, 1, 0)
         * @param big from 0 to 1; default 7
         */
        @Shader
        record Tinted(Vec3 tint, Mode mode, float t, float width, boolean on, Mat2 turn, long big) {
          enum Mode { RED, BLUE }

          @FragmentEntry
          Vec4 color() {
            boolean right = mode == Mode.BLUE && on && t * width == 1 && big == 1;
            return new Vec4(right ? tint.x() * turn.c0().y() : 0, tint.y() * 0.8f, tint.z(), 1);
          }
        }
        """);
    Command.Result result = preview("Tinted.java", "-o", "a.png").run().succeeded();
    assertThat(ImageIO.read(folder.resolve("a.png").toFile()).getRGB(0, 0)).isEqualTo(0xffff6640);
    assertThat(result.err()).contains("Tinted.java:8: warning: [javadoc-hint]");
  }

  @Test
  void aQuadCoversThePictureWithTheFirstFragmentEntry() throws IOException {
    write(
        "Quad.java",
        """
        import dev.shadegrown.*;

        @Shader
        record Quad() {
          @VertexEntry
          Vec4 corner(@VertexIndex int i) { return new Vec4(i % 2 * 2 - 1, i / 2 % 2 * 2 - 1, 0, 1); }

          @FragmentEntry
          Vec4 green() { return new Vec4(0, 1, 0, 1); }

          @FragmentEntry
          Vec4 blue() { return new Vec4(0, 0, 1, 1); }
        }
        """);
    preview("Quad.java", "-o", "a.png", "--size", "4x4").run().succeeded();
    int[] pixels = ImageIO.read(folder.resolve("a.png").toFile()).getRGB(0, 0, 4, 4, null, 0, 4);
    assertThat(Set.copyOf(Arrays.stream(pixels).boxed().toList())).containsExactly(0xff00ff00);
  }

  @Test
  void mistakesSayWhatToDo() {
    writePalette("1, 0, 0, 1");
    write("Flat.java", FLAT.replace("Flat()", "Flat(float speed)"));
    assertThat(preview("Flat.java", "-o", "a.png").run().err())
        .contains("no value for the component float speed");
    assertThat(preview("Palette.java", "-o", "a.png").run().err()).contains("has no @Shader");
    Command blind = preview("Flat.java").env("DISPLAY", null).env("WAYLAND_DISPLAY", null);
    assertThat(blind.run().err()).contains("-o FILE.png");
  }

  private static void awaitColor(Xvfb xvfb, int expected) throws InterruptedException {
    for (int tries = 0; tries < 600 && xvfb.screenshot().getRGB(80, 60) != expected; tries++) {
      Thread.sleep(Duration.ofMillis(100));
    }
    assertThat(xvfb.screenshot().getRGB(80, 60)).isEqualTo(expected);
  }

  private void writePalette(String channels) {
    write(
        "Palette.java",
        "class Palette { static final dev.shadegrown.Vec4 COLOR = new dev.shadegrown.Vec4(%s); }"
            .formatted(channels));
  }

  private void write(String name, String text) {
    Scratch.write(folder.resolve(name), text);
  }

  private Command preview(String... arguments) {
    return Installation.get().launcher(folder, "preview", List.of(arguments));
  }
}
