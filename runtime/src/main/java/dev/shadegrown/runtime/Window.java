package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.TexelFormat;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.resource.Arguments;
import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.window.Glfw;
import dev.shadegrown.runtime.window.GlfwScreen;
import dev.shadegrown.runtime.window.HeadlessScreen;
import dev.shadegrown.runtime.window.Screen;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A window on the desktop, or the same loop of frames with no screen at all.
 *
 * {@snippet :
 * try (Window window = Window.open(gpu, "Hello", 800, 600)) {
 *   window.loop(frame -> gpu.render(frame.clear(0, 0, 0, 1), pass -> pass.draw(triangle)));
 * }
 * }
 *
 * <p>A window belongs to the thread that opened it, which on macOS must be the main thread. Only
 * {@link #stop} is for other threads.
 */
public final class Window implements AutoCloseable {
  /** A loop may never read anything, so it asks this often for failed checks and printed lines. */
  private static final double FINISH_SECONDS = 0.5;

  private final Gpu gpu;
  private final Screen screen;
  private final List<Sized<?>> sized = new ArrayList<>();
  private int samples = 1;
  private boolean srgb;
  private boolean hdr;
  private @Nullable Canvas canvas;
  private long frames;
  private double seconds;
  private double finishedAt;
  private boolean drawing;
  private boolean closed;

  Window(Gpu gpu, Screen screen) {
    this.gpu = gpu;
    this.screen = screen;
  }

  /**
   * Opens a window. Its size is in the desktop's units, so its frames have more pixels than that on
   * a dense display.
   *
   * @throws IllegalStateException if there is no display, or LWJGL's GLFW is not on the class path
   * @throws GpuException if the Gpu's adapter cannot draw to this display
   */
  public static Window open(Gpu gpu, String title, int width, int height) {
    return open(gpu, title, width, height, false);
  }

  /**
   * Like {@link #open}, for a window through which the desktop shows where a frame's alpha is below
   * 1. Its colours must be multiplied by alpha already. Where the desktop or the driver cannot do
   * that, the window is opaque.
   */
  public static Window openTransparent(Gpu gpu, String title, int width, int height) {
    return open(gpu, title, width, height, true);
  }

  private static Window open(Gpu gpu, String title, int width, int height, boolean transparent) {
    requireNonNull(title, "title");
    checkSize(gpu, width, height);
    try {
      return new Window(
          gpu, GlfwScreen.open(gpu.transfers, title, width, height, transparent, Key::of));
    } catch (LinkageError e) {
      throw withoutGlfw(e);
    }
  }

  /**
   * Opens a window that no screen shows, and that needs no LWJGL. It ends after this many frames,
   * which are a sixtieth of a second apart on its clock however long they take, and has no input.
   */
  public static Window headless(Gpu gpu, int width, int height, int frames) {
    checkSize(gpu, width, height);
    return new Window(
        gpu,
        new HeadlessScreen(width, height, Arguments.notNegative(frames, "the number of frames")));
  }

  /**
   * Returns whether there is a display that a driver can draw to, to {@link #open} a window on.
   *
   * @throws IllegalStateException if LWJGL's GLFW is not on the class path
   */
  public static boolean hasDisplay() {
    try {
      return Glfw.start() == null;
    } catch (LinkageError e) {
      throw withoutGlfw(e);
    }
  }

  /** Draws and shows frames until the user closes the window, or {@link #stop} is called. */
  public void loop(Consumer<Frame> body) {
    boolean more = true;
    while (more) {
      more = step(body) && !closed;
    }
  }

  /**
   * Draws and shows one frame, for a program with a loop of its own or several windows. If {@code
   * body} throws, the frame is not shown, and the next one works.
   *
   * @return false, with nothing drawn, once the window has been asked to end
   */
  public boolean step(Consumer<Frame> body) {
    requireNonNull(body, "body");
    check();
    if (drawing) {
      throw new IllegalStateException(
          "this window is in a frame already; return from that one first");
    }
    Screen.FrameState state = screen.next(frames);
    if (state == null) {
      gpu.finish();
      return false;
    }
    if (state.seconds() - finishedAt >= FINISH_SECONDS) {
      finishedAt = state.seconds();
      gpu.finish();
    }
    Frame frame = new Frame(fit(state), state, frames++, state.seconds() - seconds);
    seconds = state.seconds();
    drawing = true;
    try {
      body.accept(frame);
    } finally {
      drawing = false;
    }
    if (!closed) {
      screen.present(frame.texture().view);
    }
    return true;
  }

  /** Ends the loop after the current frame. Any thread may call it. */
  public void stop() {
    screen.stop();
  }

  /** Gives later frames this many samples a pixel: 1, as at first, or 4 for smooth edges. */
  public Window samples(int count) {
    if (count != 1 && count != 4) {
      throw new IllegalArgumentException("a window has 1 or 4 samples a pixel, not " + count);
    }
    samples = count;
    return this;
  }

  /**
   * Sets whether shaders write linear light to later frames, which the device then blends and
   * encodes as sRGB. At first they do not: what they write is shown as it is, as on a web canvas.
   */
  public Window srgb(boolean on) {
    srgb = on;
    return this;
  }

  /**
   * Sets whether later frames are {@code rgba16float}, in linear light, with 1 as the white of
   * ordinary windows. Brighter values are shown where {@link #supportsHdr}, and else clipped.
   */
  public Window hdr(boolean on) {
    hdr = on;
    return this;
  }

  /** Returns whether the driver can give this window values brighter than white. */
  public boolean supportsHdr() {
    check();
    return screen.supportsHdr();
  }

  /** Sets whether frames wait for the display's refresh, as they do at first. */
  public Window vsync(boolean on) {
    check();
    screen.vsync(on);
    return this;
  }

  /** Sets the title. */
  public Window title(String title) {
    check();
    screen.title(requireNonNull(title, "title"));
    return this;
  }

  /** Asks for another size, in the units that it was opened with. The desktop may refuse. */
  public Window resize(int width, int height) {
    check();
    checkSize(gpu, width, height);
    screen.resize(width, height);
    return this;
  }

  /** Hides and holds the pointer, so that {@link Frame#mouseMotion} meets no edge; or frees it. */
  public Window captureMouse(boolean on) {
    check();
    screen.captureMouse(on);
    return this;
  }

  /**
   * Keeps a texture or a buffer that depends on the frame's size. The supplier makes it from the
   * width and height in pixels when first asked, and again after a resize has closed the old one.
   */
  public <T extends GpuResource> Supplier<T> sized(BiFunction<Integer, Integer, T> maker) {
    Sized<T> resource = new Sized<>(requireNonNull(maker, "maker"));
    sized.add(resource);
    return resource;
  }

  /** Returns the picture of the latest frame, to read or save. */
  public GpuTexture2D<? extends TexelFormat<Vec4>> lastFrame() {
    return canvas().picture;
  }

  /**
   * Closes the window, with its frames and what {@link #sized} made. Closing again does nothing.
   */
  @Override
  public void close() {
    if (!closed) {
      screen.close();
      closed = true;
      sized.forEach(Sized::drop);
      if (canvas != null) {
        canvas.close();
      }
    }
  }

  private final class Sized<T extends GpuResource> implements Supplier<T> {
    private final BiFunction<Integer, Integer, T> maker;
    private @Nullable T made;

    Sized(BiFunction<Integer, Integer, T> maker) {
      this.maker = maker;
    }

    @Override
    public T get() {
      Canvas.Shape shape = canvas().shape;
      if (made == null) {
        made = maker.apply(shape.width(), shape.height());
      }
      return made;
    }

    void drop() {
      if (made != null) {
        made.close();
        made = null;
      }
    }
  }

  private Canvas fit(Screen.FrameState state) {
    int most = (int) gpu.device.limit(Limit.MAX_TEXTURE_DIMENSION_2D);
    GpuFormat<? extends TexelFormat<Vec4>> format =
        hdr ? GpuFormat.RGBA16_FLOAT : srgb ? GpuFormat.RGBA8_UNORM_SRGB : GpuFormat.RGBA8_UNORM;
    var shape =
        new Canvas.Shape(
            Math.min(state.width(), most), Math.min(state.height(), most), samples, format);
    Canvas old = canvas;
    if (old != null && old.shape.equals(shape) && !old.picture.isClosed()) {
      return old;
    }
    Canvas fitted = new Canvas(gpu, shape);
    canvas = fitted;
    if (old != null) {
      old.close();
      if (old.shape.width() != shape.width() || old.shape.height() != shape.height()) {
        sized.forEach(Sized::drop);
      }
    }
    return fitted;
  }

  private Canvas canvas() {
    check();
    if (canvas == null) {
      throw new IllegalStateException(
          "this window has had no frame yet; ask inside its loop, or after it");
    }
    return canvas;
  }

  private void check() {
    if (closed) {
      throw new IllegalStateException("this window is closed");
    }
    screen.checkThread();
    try (var _ = gpu.device.lock()) {
      gpu.device.checkOpen();
    }
  }

  private static void checkSize(Gpu gpu, int width, int height) {
    long most = gpu.device.limit(Limit.MAX_TEXTURE_DIMENSION_2D);
    if (width < 1 || height < 1 || width > most || height > most) {
      throw new IllegalArgumentException(
          "a window's sides are from 1 to "
              + most
              + " (this device's maxTextureDimension2D), not "
              + width
              + " x "
              + height);
    }
  }

  private static IllegalStateException withoutGlfw(LinkageError cause) {
    return new IllegalStateException(
        "a window needs LWJGL's GLFW, which did not load; depend on org.lwjgl:lwjgl and"
            + " org.lwjgl:lwjgl-glfw, each also with this platform's natives classifier, or draw"
            + " with Window.headless",
        cause);
  }
}
