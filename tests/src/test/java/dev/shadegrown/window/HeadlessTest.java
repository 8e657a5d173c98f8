package dev.shadegrown.window;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.vec4;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.Rgba8Unorm;
import dev.shadegrown.Shader;
import dev.shadegrown.StorageTexture2D;
import dev.shadegrown.runtime.Frame;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

final class HeadlessTest {
  @Shader
  record Fill(int[] levels, StorageTexture2D<Rgba8Unorm> picture) {
    @ComputeEntry
    void run(@Index IVec2 pixel) {
      picture.store(pixel, vec4(levels[pixel.x()] / 255f, 0, 0, 1));
    }
  }

  @Test
  void runsItsFramesOnAFixedClock() {
    try (Gpu gpu = Gpu.open();
        Window window = Window.headless(gpu, 6, 4, 3)) {
      assertThrows(IllegalStateException.class, window::lastFrame);
      List<Float> times = new ArrayList<>();
      window.loop(
          frame -> {
            Collections.addAll(times, frame.seconds(), frame.deltaSeconds());
            if (frame.index() == 0) {
              Quarters.draw(gpu, frame);
            } else {
              gpu.render(frame.keep(), _ -> {});
            }
          });
      assertThat(times).containsExactly(0f, 0f, 1 / 60f, 1 / 60f, 2 / 60f, 1 / 60f).inOrder();
      assertThat(window.lastFrame().toImage().getRGB(5, 0)).isEqualTo(0xFF00FF00);
    }
  }

  @Test
  void sizedResourcesFollowAResizeAndEndWithTheWindow() {
    try (Gpu gpu = Gpu.open()) {
      List<GpuBuffer<int[]>> seen = new ArrayList<>();
      try (Window window = Window.headless(gpu, 6, 4, 100)) {
        var pixels = window.sized((width, height) -> gpu.buffer(int[].class, width * height));
        window.step(_ -> seen.add(pixels.get()));
        window.samples(4).step(_ -> assertThat(pixels.get()).isSameInstanceAs(seen.getFirst()));
        window
            .resize(2, 5)
            .loop(
                _ -> {
                  seen.add(pixels.get());
                  window.stop();
                });
        assertThat(seen.stream().map(GpuBuffer::isClosed).toList())
            .containsExactly(true, false)
            .inOrder();
        assertThat(seen.getLast().length()).isEqualTo(10);
      }
      assertThat(seen.getLast().isClosed()).isTrue();
    }
  }

  @Test
  void aComputeShaderDrawsAFrameAndItsFailureEndsTheLoop() {
    try (Gpu gpu = Gpu.open();
        Window window = Window.headless(gpu, 2, 1, 1000)) {
      GpuBuffer<int[]> levels = gpu.buffer(new int[] {10, 20});
      Consumer<Frame> fill =
          frame -> {
            assertThat(frame.index()).isLessThan(100);
            HeadlessTest_FillGpu.bind(gpu, levels, frame.storage())
                .run(frame.width(), frame.height());
          };
      window.step(fill);
      assertThat(window.lastFrame().toImage().getRGB(1, 0)).isEqualTo(0xFF140000);
      assertThrows(ArrayIndexOutOfBoundsException.class, () -> window.resize(3, 1).loop(fill));
    }
  }
}
