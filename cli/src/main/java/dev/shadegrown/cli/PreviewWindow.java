package dev.shadegrown.cli;

import dev.shadegrown.Vec2;
import dev.shadegrown.runtime.Attachment;
import dev.shadegrown.runtime.Frame;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.Window;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Shows the latest shader that could be drawn, while another thread compiles the next. */
final class PreviewWindow {
  private final AtomicReference<@Nullable PreviewShader> next = new AtomicReference<>();
  private final Gpu gpu;
  private final float startTime;
  private @Nullable PreviewShader shown;

  PreviewWindow(Gpu gpu, float startTime) {
    this.gpu = gpu;
    this.startTime = startTime;
  }

  /** Runs until the window is closed. */
  void show(PreviewCompiler compiler, String title, Vec2 size) {
    if (!Window.hasDisplay()) {
      throw new UserError("there is no display; write a picture with -o FILE.png");
    }
    try (Window window = Window.open(gpu, title, (int) size.x(), (int) size.y())) {
      Thread.ofPlatform().daemon().start(compiler.reloader(next::set));
      window.loop(this::draw);
    }
  }

  private void draw(Frame frame) {
    Vec2 size = new Vec2(frame.width(), frame.height());
    PreviewInputs.Moment moment =
        new PreviewInputs.Moment(startTime + frame.seconds(), frame.index(), size, frame.mouse());
    Attachment target = frame.clear(0, 0, 0, 1);
    PreviewShader candidate = next.getAndSet(null);
    if (candidate != null) {
      try {
        candidate.draw(gpu, target, moment);
        gpu.finish();
        shown = candidate;
        return;
      } catch (GpuException | IllegalArgumentException | IllegalStateException e) {
        Reloader.reportFailure(e);
      }
    }
    if (shown == null) {
      gpu.render(target, pass -> {});
    } else {
      shown.draw(gpu, target, moment);
    }
  }
}
