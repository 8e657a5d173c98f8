package dev.shadegrown.benchmarks;

import com.sun.management.ThreadMXBean;
import dev.shadegrown.runtime.EmbeddedWindow;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuFormat;
import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.LockSupport;

/** What a frame costs on its way to Swing or JavaFX. */
final class EmbeddedSuite {
  private static final int WIDTH = 1920;
  private static final int HEIGHT = 1080;
  private static final int BLUE = 0xFF0000FF;
  private static final long TICK_NANOS = 200_000;

  private int corner;

  private EmbeddedSuite() {}

  static void run(Bench bench) {
    new EmbeddedSuite().compare(bench.gpu());
  }

  private void compare(Gpu gpu) {
    try (var window =
            new EmbeddedWindow(gpu, frame -> gpu.render(frame.clear(0, 0, 1, 1), _ -> {}));
        var picture = gpu.texture(GpuFormat.RGBA8_UNORM, WIDTH, HEIGHT)) {
      window.animate(false);
      Runnable embedded =
          () -> {
            window.redraw();
            for (corner = 0; corner == 0; LockSupport.parkNanos(TICK_NANOS)) {
              window.update(WIDTH, HEIGHT, 1, (argb, _, _, _) -> corner = argb[argb.length - 1]);
            }
            Bench.check(corner == BLUE, "an embedded frame");
          };
      Runnable image =
          () -> {
            gpu.render(picture.clear(0, 0, 1, 1), _ -> {});
            Bench.check(picture.toImage().getRGB(WIDTH - 1, HEIGHT - 1) == BLUE, "an image");
          };
      double[] seconds = Bench.race(embedded, image);
      Bench.row("a 1920 x 1080 frame for a component", seconds[0], "`toImage()`", seconds[1]);
      Bench.row("allocated for it", allocated(embedded), "", allocated(image), Double.NaN);
    }
  }

  /** By all threads, since the copy is made in the background. */
  private static String allocated(Runnable frame) {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getTotalThreadAllocatedBytes();
    frame.run();
    return (threads.getTotalThreadAllocatedBytes() - before) / 1000 + " kB";
  }
}
