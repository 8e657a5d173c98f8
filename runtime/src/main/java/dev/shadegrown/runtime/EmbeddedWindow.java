package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.TexelFormat;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.window.EmbeddedScreen;
import dev.shadegrown.runtime.window.Input;
import dev.shadegrown.runtime.window.Screen;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The frames of one component in a UI toolkit. A {@code GpuPanel} or a {@code GpuNode} has one,
 * which holds its settings. For another toolkit, pass events to the methods whose names start with
 * {@code on}, and call {@link #update} at each refresh of the display.
 *
 * <p>It belongs to the toolkit's thread. Only {@link #redraw} is for other threads.
 */
public final class EmbeddedWindow implements AutoCloseable {
  /** Takes each finished frame. */
  public interface Display {
    /**
     * Shows rows of premultiplied {@code 0xAARRGGBB}, from the top. Two arrays take turns until the
     * size changes, and each stays as it is until the other has been shown.
     */
    void show(int[] argb, int width, int height, boolean transparent);
  }

  private final Gpu gpu;
  private final Consumer<Frame> body;
  private final EmbeddedScreen screen;
  private final Window window;
  private final Input.Recorder input = new Input.Recorder();
  private Screen.@Nullable FrameState last;
  private Vec2 mouse = Vec2.ZERO;
  private long firstFrameAt;
  private boolean transparent;
  private boolean animated = true;
  private volatile boolean stale;
  private boolean closed;

  /** Starts a window whose frames {@code body} draws, as it would in {@link Window#loop}. */
  public EmbeddedWindow(Gpu gpu, Consumer<Frame> body) {
    this.gpu = gpu;
    this.body = requireNonNull(body, "body");
    screen = new EmbeddedScreen(gpu.transfers);
    window = new Window(gpu, screen);
  }

  /** See {@link Window#samples}. */
  public EmbeddedWindow samples(int count) {
    window.samples(count);
    return redraw();
  }

  /** See {@link Window#srgb}. */
  public EmbeddedWindow srgb(boolean on) {
    window.srgb(on);
    return redraw();
  }

  /** Sets whether what lies behind shows where alpha is below 1. Colours are then premultiplied. */
  public EmbeddedWindow transparent(boolean on) {
    transparent = on;
    return redraw();
  }

  /**
   * Sets whether there is a frame at each refresh, as at first, or only after input, a resize or
   * {@link #redraw}. An exception from a frame turns it off.
   */
  public EmbeddedWindow animate(boolean on) {
    animated = on;
    return this;
  }

  /** Asks for one more frame. Any thread may call it. */
  public EmbeddedWindow redraw() {
    stale = true;
    return this;
  }

  /** See {@link Window#sized}. */
  public <T extends GpuResource> Supplier<T> sized(BiFunction<Integer, Integer, T> maker) {
    return window.sized(maker);
  }

  /** Returns the picture of the latest frame, to read or save. */
  public GpuTexture2D<? extends TexelFormat<Vec4>> lastFrame() {
    return window.lastFrame();
  }

  /** Notes that a key or a button went down or up. Null, for a key with no name, is ignored. */
  public void onKey(@Nullable Key key, boolean down) {
    input.key(key, down);
    stale = true;
  }

  /** Notes typed text, less its control characters. */
  public void onTyped(String text) {
    text.codePoints().filter(each -> !Character.isISOControl(each)).forEach(input::type);
    stale = true;
  }

  /** Notes where the pointer is, in the toolkit's units from the top left. */
  public void onMouse(double x, double y) {
    mouse = new Vec2((float) x, (float) y);
    stale = true;
  }

  /** Notes steps of the wheel; y is away from the user. */
  public void onScroll(double x, double y) {
    input.scroll(new Vec2((float) x, (float) y));
    stale = true;
  }

  /** Notes that the keyboard has gone elsewhere, so that no key stays held. */
  public void onFocusLost() {
    input.releaseAll();
    stale = true;
  }

  /**
   * Shows the frame that the GPU has finished, if any, and then draws the next if one is due. It
   * does not wait for that frame.
   *
   * @param width the component's, in the toolkit's units
   * @param scale the pixels in one such unit
   */
  public void update(double width, double height, double scale, Display display) {
    // An application may close its Gpu before its windows.
    if (closed || (last != null && gpu.device.isClosed())) {
      return;
    }
    try {
      EmbeddedScreen.Picture picture = screen.take();
      if (picture != null) {
        display.show(picture.argb(), picture.width(), picture.height(), picture.transparent());
      }
      if (!screen.isBusy()) {
        drawIfDue((int) Math.ceil(width * scale), (int) Math.ceil(height * scale), (float) scale);
      }
    } catch (RuntimeException | Error failure) {
      // The toolkit reports it, which it would otherwise do at each refresh.
      animated = false;
      throw failure;
    }
  }

  private void drawIfDue(int width, int height, float scale) {
    boolean resized =
        last == null || last.width() != width || last.height() != height || last.scale() != scale;
    if (width > 0 && height > 0 && (animated || stale || resized)) {
      stale = false;
      long now = System.nanoTime();
      firstFrameAt = last == null ? now : firstFrameAt;
      double seconds = (now - firstFrameAt) / 1e9;
      last = new Screen.FrameState(width, height, scale, seconds, input.take(mouse.mul(scale)));
      screen.prepare(last, transparent);
      window.step(body);
    }
  }

  /** Frees its frames and what {@link #sized} made, and draws no more. */
  @Override
  public void close() {
    closed = true;
    window.close();
  }
}
