package dev.shadegrown.examples;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.Window;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** The device and the small picture that the tests of one class share. */
abstract class OnGpu {
  static final int WIDTH = 161;
  static final int HEIGHT = 91;
  static final float ASPECT = (float) WIDTH / HEIGHT;

  static Gpu gpu;

  @BeforeAll
  static void open() {
    gpu = Gpu.open();
  }

  @AfterAll
  static void close() {
    gpu.close();
  }

  static BufferedImage play(int frames, BiConsumer<Gpu, Window> example) {
    return Pixels.play(gpu, WIDTH, HEIGHT, frames, example);
  }

  /** The time of the last of these frames. */
  static float seconds(int frames) {
    return (float) ((frames - 1) / 60.0);
  }

  /**
   * Allows for the few pixels whose sample lies on an edge, which rasterisers round differently.
   */
  static void assertSamePicture(BufferedImage gpuPicture, BufferedImage jvmPicture) {
    assertWithMessage("colours in the picture")
        .that(Arrays.stream(Pixels.of(gpuPicture)).distinct().count())
        .isAtLeast(30);
    assertWithMessage("share of pixels more than 3 levels from the JVM's")
        .that(Pixels.shareBeyond(3, gpuPicture, jvmPicture))
        .isAtMost(0.01);
  }
}
