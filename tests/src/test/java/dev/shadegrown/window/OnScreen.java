package dev.shadegrown.window;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.vec2;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.Builtins;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.Frame;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.GpuOptions;
import dev.shadegrown.runtime.Key;
import dev.shadegrown.runtime.Window;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;

/** The program that {@link WindowTest} runs on its X server. An abort would end only this JVM. */
final class OnScreen {
  private final Gpu gpu = Gpu.open();
  private final Xlib x = new Xlib();
  private final Path signals;

  private OnScreen(Path signals) {
    this.signals = signals;
  }

  public static void main(String[] args) {
    OnScreen program = new OnScreen(Path.of(args[1]));
    if (args[0].equals("dense")) {
      program.dense();
    } else {
      program.pictures();
      program.transparent();
      program.slow();
      program.input();
      program.mistakes();
    }
    program.gpu.close();
  }

  private void pictures() {
    try (Window window = Window.open(gpu, "pictures", 200, 100)) {
      x.place(0, 0, 200, 100);
      hold(window, "opened", 200, 100);
      x.place(0, 0, 301, 157);
      hold(window.samples(4), "dragged", 301, 157);
      hold(window.resize(64, 48).srgb(true).vsync(false), "srgb", 64, 48);
      hold(window.resize(80, 40).srgb(false).hdr(true), "hdr", 80, 40);
      assertThat(window.supportsHdr()).isFalse();
      assertThat(window.lastFrame().format()).isEqualTo(GpuFormat.RGBA16_FLOAT);
      x.clickClose();
      window.loop(frame -> Quarters.draw(gpu, frame));
    }
    assertThat(x.window()).isEqualTo(0);
  }

  private void transparent() {
    try (Window window = Window.openTransparent(gpu, "glass", 20, 20)) {
      for (int i = 0; i < 1000 && x.corner() != 0x66330000; i++) {
        window.step(frame -> gpu.render(frame.clear(0.2, 0, 0, 0.4), _ -> {}));
      }
      assertThat(Integer.toHexString(x.corner())).isEqualTo("66330000");
    }
  }

  @Shader
  record Slow(int turns) {
    @FragmentEntry
    Vec4 color(Vec2 uv) {
      float x = uv.x();
      for (int i = 0; i < turns; i++) {
        x = Builtins.sin(x + uv.y());
      }
      return Builtins.vec4(x);
    }
  }

  /** Draws frames that outlast the wait after which the runtime queues a batch for later. */
  private void slow() {
    try (Window window = Window.open(gpu, "slow", 200, 100)) {
      var slow = OnScreen_SlowGpu.bind(gpu, 0);
      int turns = 64;
      for (int slowFrames = 0; slowFrames < 6; ) {
        slow.turns(turns);
        long start = System.nanoTime();
        window.step(frame -> gpu.render(frame.clear(), pass -> pass.draw(slow.color())));
        boolean outlasted = System.nanoTime() - start > 300_000_000;
        slowFrames += outlasted ? 1 : 0;
        turns += outlasted ? 0 : turns / 2;
      }
      gpu.finish();
    }
  }

  private void dense() {
    x.dotsPerInch(192);
    try (Window window = Window.open(gpu, "dense", 100, 50)) {
      hold(window, "opened", 200, 100);
      x.pointAt(150, 25);
      Frame frame = until(window, f -> f.mouse().equals(vec2(150, 25)));
      assertThat(frame.scale()).isEqualTo(2);
      assertThat(frame.mouseClip()).isEqualTo(vec2(0.5f, 0.5f));
      hold(window.resize(120, 60), "resized", 240, 120);
    }
  }

  /** Draws until the frames have a size, and then until the test has looked at the screen. */
  private void hold(Window window, String name, int width, int height) {
    until(window, frame -> frame.size().equals(ivec2(width, height)));
    System.out.println("showing " + name);
    until(window, _ -> Files.exists(signals.resolve(name)));
  }

  private Frame until(Window window, Predicate<Frame> reached) {
    Frame[] last = new Frame[1];
    do {
      assertThat(
              window.step(
                  frame -> {
                    last[0] = frame;
                    Quarters.draw(gpu, frame);
                  }))
          .isTrue();
    } while (!reached.test(last[0]));
    return last[0];
  }

  private void input() {
    try (Window window = Window.open(gpu, "input", 200, 100)) {
      x.pointAt(10, 20);
      until(window, frame -> frame.mouse().equals(vec2(10, 20)));
      x.pointAt(15, 17);
      assertThat(until(window, frame -> frame.mouse().equals(vec2(15, 17))).mouseMotion())
          .isEqualTo(vec2(5, -3));

      x.key('w', true);
      assertThat(until(window, frame -> frame.wasPressed(Key.W)).typed()).isEqualTo("w");
      Frame held = until(window, _ -> true);
      assertThat(List.of(held.isDown(Key.W), held.wasPressed(Key.W), held.isDown(Key.A)))
          .containsExactly(true, false, false)
          .inOrder();
      x.key('w', false);
      assertThat(until(window, frame -> frame.wasReleased(Key.W)).isDown(Key.W)).isFalse();

      x.button(3, true);
      x.button(3, false);
      Frame clicked = until(window, frame -> frame.wasPressed(Key.MOUSE_RIGHT));
      assertThat(clicked.wasReleased(Key.MOUSE_RIGHT)).isTrue();
      x.button(4, true);
      assertThat(until(window, frame -> frame.scroll().y() != 0).scroll()).isEqualTo(vec2(0, 1));
      until(window.captureMouse(true).title("größe\0"), _ -> true);
    }
  }

  /** What ends the process when it is done to wgpu-native's own surface. */
  @SuppressWarnings("try") // Closing within a frame is one of them.
  private void mistakes() {
    assertThrows(IllegalArgumentException.class, () -> Window.open(gpu, "empty", 0, 10));
    assertThrows(IllegalArgumentException.class, () -> Window.open(gpu, "huge", 1 << 20, 10));
    try (Window window = Window.open(gpu, "mistakes", 50, 50);
        Window second = Window.open(gpu, "second", 20, 20)) {
      assertThrows(IllegalArgumentException.class, () -> window.resize(10, 0));
      assertThrows(IllegalStateException.class, () -> window.step(_ -> window.step(_ -> {})));
      assertThrows(
          ArithmeticException.class,
          () ->
              window.step(
                  _ -> {
                    throw new ArithmeticException();
                  }));
      window.step(_ -> {});
      window.step(
          frame -> {
            Quarters.draw(gpu, frame);
            window.resize(70, 30).vsync(false);
            second.step(other -> Quarters.draw(gpu, other));
          });
      Frame kept = until(window, frame -> frame.width() == 70);
      Quarters.draw(gpu, kept);
      gpu.finish();
      until(window.resize(30, 30), frame -> frame.width() == 30);
      assertThrows(IllegalStateException.class, () -> Quarters.draw(gpu, kept));
      assertThrows(
          IllegalStateException.class, () -> window.step(frame -> frame.texture().close()));
      until(window, _ -> true);
      Throwable elsewhere =
          assertThrows(
              CompletionException.class,
              CompletableFuture.runAsync(() -> window.step(_ -> {}))::join);
      assertThat(elsewhere).hasMessageThat().contains("belongs to the thread main");
      window.loop(
          frame -> {
            Quarters.draw(gpu, frame);
            window.close();
          });
    }

    Gpu other = Gpu.open();
    try (Window window = Window.open(other, "outlives its Gpu", 50, 50)) {
      window.step(frame -> Quarters.draw(other, frame));
      assertThrows(IllegalStateException.class, () -> window.step(_ -> other.close()));
      assertThat(x.window()).isEqualTo(0);
    }
    try (Gpu small = Gpu.open(GpuOptions.DEFAULT.limit("maxTextureDimension2D", 64));
        Window window = Window.open(small, "outgrows its Gpu", 50, 50)) {
      x.place(0, 0, 300, 40);
      window.loop(
          frame -> {
            Quarters.draw(small, frame);
            if (frame.size().equals(ivec2(64, 40))) {
              window.stop();
            }
          });
    }
  }
}
