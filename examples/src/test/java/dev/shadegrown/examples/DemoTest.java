package dev.shadegrown.examples;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Xvfb;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An animated example as its user starts it. */
final class DemoTest {
  @TempDir Path folder;

  @Test
  void writesAPictureWithoutADisplayAndShowsTheSameSceneOnOne()
      throws IOException, InterruptedException {
    Command headless =
        Command.java(Skinning.class.getName())
            .in(folder)
            .env("DISPLAY", null)
            .env("WAYLAND_DISPLAY", null);
    assertThat(headless.run().succeeded().out()).contains("wrote skinning.png");
    BufferedImage picture = ImageIO.read(folder.resolve("skinning.png").toFile());

    try (Xvfb screen = new Xvfb(picture.getWidth(), picture.getHeight());
        Command.Running program = screen.show(Command.java(Skinning.class.getName())).start()) {
      // The arms wave, but the water behind them stays.
      long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
      while (Pixels.shareBeyond(0, screen.screenshot(), picture) > 0.5) {
        assertWithMessage("the scene is shown in time: %s", program.output())
            .that(System.nanoTime() - deadline)
            .isLessThan(0);
        Thread.sleep(200);
      }
    }
  }
}
