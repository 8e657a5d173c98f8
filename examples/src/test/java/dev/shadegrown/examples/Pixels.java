package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.pack4x8unorm;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.Vec3;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.Window;
import java.awt.image.BufferedImage;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Makes and compares pictures. */
final class Pixels {
  private Pixels() {}

  /** The last frame of an example that plays with no screen. */
  static BufferedImage play(
      Gpu gpu, int width, int height, int frames, BiConsumer<Gpu, Window> example) {
    try (Window window = Window.headless(gpu, width, height, frames)) {
      example.accept(gpu, window);
      return window.lastFrame().toImage();
    }
  }

  static int argb(Vec3 color) {
    return pack4x8unorm(vec4(color.zyx(), 1));
  }

  /** The greatest difference in one channel of two colours. */
  static int distance(int a, int b) {
    int most = 0;
    for (int shift = 0; shift < 32; shift += 8) {
      most = Math.max(most, Math.abs((a >>> shift & 255) - (b >>> shift & 255)));
    }
    return most;
  }

  static int[] of(BufferedImage image) {
    return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
  }

  /** The share of the pixels that differ by more than this many levels; all, if the sizes do. */
  static double shareBeyond(int levels, BufferedImage first, BufferedImage second) {
    if (first.getWidth() != second.getWidth() || first.getHeight() != second.getHeight()) {
      return 1;
    }
    int[] a = of(first);
    int[] b = of(second);
    return (double) IntStream.range(0, a.length).filter(i -> distance(a[i], b[i]) > levels).count()
        / a.length;
  }
}
