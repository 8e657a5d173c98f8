package dev.shadegrown.examples;

import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.Window;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.BiConsumer;

/** Plays an animated example in a window, or into a picture where there is no display. */
final class Demo {
  private static final int WIDTH = 960;
  private static final int HEIGHT = 540;

  private Demo() {}

  /** Naming a file in {@code args} asks for the picture, which shows the last of {@code frames}. */
  static void show(String name, int frames, String[] args, BiConsumer<Gpu, Window> example)
      throws IOException {
    boolean live = args.length == 0 && Window.hasDisplay();
    try (Gpu gpu = Gpu.open();
        Window window =
            live
                ? Window.open(gpu, name, WIDTH, HEIGHT)
                : Window.headless(gpu, WIDTH, HEIGHT, frames)) {
      example.accept(gpu, window);
      if (!live) {
        Path file = Path.of(args.length > 0 ? args[0] : name + ".png");
        window.lastFrame().save(file);
        System.out.println("wrote " + file);
      }
    }
  }
}
