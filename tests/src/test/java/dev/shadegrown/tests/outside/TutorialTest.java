package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.testkit.Scratch;
import dev.shadegrown.tests.outside.Manual.Block;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** Follows the tutorial to the letter in an empty folder. */
class TutorialTest {
  private static final String PAGE = "docs/tutorial.md";
  private static final Pattern SAVE_AS = Pattern.compile("Save this as `(.+)`:\n\n```java");

  @Test
  void eachCommandPrintsWhatThePageShows() throws IOException {
    Path folder = Scratch.folder();
    Matcher names = SAVE_AS.matcher(Manual.read(Manual.ROOT.resolve(PAGE)));
    for (Block block : Manual.blocks(PAGE)) {
      if (block.language().equals("java")) {
        assertWithMessage("a file name for line %s", block.line()).that(names.find()).isTrue();
        Scratch.write(folder.resolve(names.group(1)), block.code());
      } else if (block.language().equals("console")) {
        String[] exchange = block.code().substring("$ ".length()).split("\n", 2);
        assertThat(Installation.get().shell(folder, exchange[0]).run().succeeded().out())
            .isEqualTo(exchange[1]);
      }
    }
    assertThat(Files.readString(folder.resolve("out/Fall.wgsl"))).contains("@compute");

    // At the mouse, the ring's brightness is a half.
    Color centre = new Color(ImageIO.read(folder.resolve("rings.png").toFile()).getRGB(400, 300));
    assertThat(centre.getBlue()).isWithin(12).of(128);
    assertThat(centre.getRed()).isWithin(1).of(centre.getBlue() / 2);

    BufferedImage torus = ImageIO.read(folder.resolve("torus.png").toFile());
    BufferedImage shown =
        ImageIO.read(Manual.ROOT.resolve("docs/images/tutorial-torus.png").toFile());
    assertWithMessage("pixels unlike the page's")
        .that(differingPixels(torus, shown))
        .isLessThan(1000);
  }

  private static long differingPixels(BufferedImage one, BufferedImage other) {
    int width = one.getWidth();
    return IntStream.range(0, width * one.getHeight())
        .map(i -> red(one, i % width, i / width) - red(other, i % width, i / width))
        .filter(difference -> Math.abs(difference) > 2)
        .count();
  }

  private static int red(BufferedImage image, int x, int y) {
    return new Color(image.getRGB(x, y)).getRed();
  }
}
