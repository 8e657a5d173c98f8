package dev.shadegrown.window;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.shadegrown.Builtins.ivec2;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.Window;
import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Xvfb;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class WindowTest {
  @TempDir Path signals;

  @Test
  void drawsResizesTakesInputAndSurvivesMistakes() throws IOException {
    try (Xvfb screen = new Xvfb(320, 200);
        Command.Running program = start(screen, "plain")) {
      look(screen, program, "opened", 200, 100, 64);
      look(screen, program, "dragged", 301, 157, 64);
      look(screen, program, "srgb", 64, 48, 137);
      look(screen, program, "hdr", 80, 40, 137);
      program.await().succeeded();
    }
  }

  @Test
  void aDenseDisplayGetsMorePixels() throws IOException {
    try (Xvfb screen = new Xvfb(320, 200);
        Command.Running program = start(screen, "dense")) {
      look(screen, program, "opened", 200, 100, 64);
      look(screen, program, "resized", 240, 120, 64);
      program.await().succeeded();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"swing", "javafx"})
  void aComponentDrawsResizesAndTakesInput(String toolkit) throws IOException {
    List<String> dense =
        List.of("-Dsun.java2d.uiScale=2", "-Dglass.gtk.uiScale=2", "-Dprism.order=sw");
    // JavaFX needs GTK, which comes with Chromium.
    try (Xvfb screen = new Xvfb(640, 400);
        Command.Running program =
            screen
                .show(
                    Command.java(dense, InToolkit.class.getName(), toolkit, signals),
                    Tools.chromium())
                .limit(Duration.ofMinutes(1))
                .start()) {
      look(screen, program, "opened", 200, 100, 64);
      look(screen, program, "resized", 600, 380, 137);
      program.await().succeeded();
    }
  }

  private Command.Running start(Xvfb screen, String part) {
    return screen
        .show(Command.java(OnScreen.class.getName(), part, signals))
        .limit(Duration.ofMinutes(1))
        .start();
  }

  /** Frames reach the screen a little after they are presented, so it looks until one has. */
  private void look(
      Xvfb screen, Command.Running program, String name, int width, int height, int grey)
      throws IOException {
    program.awaitOutput("showing " + name);
    List<Integer> expected = List.of(0xFF0000, 0x00FF00, 0x0000FF, grey * 0x010101, 0, 0);
    long deadline = System.nanoTime() + Duration.ofSeconds(20).toNanos();
    List<Integer> seen;
    do {
      BufferedImage shot = screen.screenshot();
      seen =
          Stream.of(
                  ivec2(0, 0),
                  ivec2(width - 1, 0),
                  ivec2(0, height - 1),
                  ivec2(width - 1, height - 1),
                  ivec2(width, 0),
                  ivec2(0, height))
              .map(p -> shot.getRGB(p.x(), p.y()) & 0xFFFFFF)
              .toList();
    } while (!seen.equals(expected) && System.nanoTime() - deadline < 0);
    assertWithMessage("the corners of the %s window, and two pixels outside it", name)
        .that(seen)
        .isEqualTo(expected);
    Files.createFile(signals.resolve(name));
  }

  /** Draws a frame with no screen, and prints why it cannot with one. */
  static final class Try {
    private Try() {}

    public static void main(String[] args) {
      try (Gpu gpu = Gpu.open();
          Window headless = Window.headless(gpu, 4, 4, 1)) {
        headless.loop(frame -> Quarters.draw(gpu, frame));
        System.out.println(
            assertThrows(IllegalStateException.class, () -> Window.open(gpu, "none", 4, 4))
                .getMessage());
      }
    }
  }

  @Test
  void withoutADisplayItSaysSo() {
    Command command =
        Command.java(Try.class.getName()).env("DISPLAY", null).env("WAYLAND_DISPLAY", null);
    assertThat(command.run().succeeded().out()).containsMatch("no display .*Window.headless");
  }

  static final class Ask {
    private Ask() {}

    public static void main(String[] args) {
      System.out.print(Window.hasDisplay());
    }
  }

  @Test
  void aDisplayCountsOnlyIfADriverCanDrawToIt() {
    try (Xvfb screen = new Xvfb(32, 32)) {
      Command ask = screen.show(Command.java(Ask.class.getName()));
      assertThat(ask.run().succeeded().out()).isEqualTo("true");
      assertThat(ask.env("VK_DRIVER_FILES", signals.resolve("none.json")).run().succeeded().out())
          .isEqualTo("false");
    }
  }

  @Test
  void withoutLwjglItNamesTheDependencies() {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !entry.contains("lwjgl"))
            .collect(Collectors.joining(File.pathSeparator));
    assertThat(Command.java("-cp", classPath, Try.class.getName()).run().succeeded().out())
        .contains("org.lwjgl:lwjgl-glfw");
  }
}
