package dev.shadegrown.runtime.window;

import dev.shadegrown.Vec2;
import dev.shadegrown.runtime.Key;
import dev.shadegrown.runtime.resource.TextureView;
import dev.shadegrown.runtime.transfer.Transfers;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.lwjgl.glfw.Callbacks;
import org.lwjgl.glfw.GLFW;

/** A window of the desktop. */
public final class GlfwScreen implements Screen {
  /** How often a minimised window looks whether it was stopped. */
  private static final double IDLE_SECONDS = 0.1;

  private final long handle;
  private final Surface surface;
  private final Input.Recorder input = new Input.Recorder();
  private final Thread owner = Thread.currentThread();
  private boolean destroyed;
  private long firstFrameAt;
  private volatile boolean stopped;

  private GlfwScreen(
      Transfers transfers, long handle, boolean transparent, IntFunction<@Nullable Key> keys) {
    this.handle = handle;
    try (var _ = transfers.device.lock()) {
      surface =
          new Surface(
              transfers, () -> GlfwHandles.describe(handle), transparent, this::closeWithGpu);
    }
    GLFW.glfwSetKeyCallback(
        handle, (_, key, _, action, _) -> input.key(keys.apply(key), action != GLFW.GLFW_RELEASE));
    GLFW.glfwSetMouseButtonCallback(
        handle,
        (_, button, action, _) -> input.key(keys.apply(button), action != GLFW.GLFW_RELEASE));
    GLFW.glfwSetCharCallback(handle, (_, codePoint) -> input.type(codePoint));
    GLFW.glfwSetScrollCallback(handle, (_, x, y) -> input.scroll(new Vec2((float) x, (float) y)));
  }

  public static Screen open(
      Transfers transfers,
      String title,
      int width,
      int height,
      boolean transparent,
      IntFunction<@Nullable Key> keys) {
    if (Thread.currentThread().isVirtual()) {
      throw new IllegalStateException(
          "a window needs a platform thread; open it on the main thread");
    }
    Glfw.claim();
    long handle = 0;
    try {
      GLFW.glfwWindowHint(GLFW.GLFW_TRANSPARENT_FRAMEBUFFER, transparent ? 1 : 0);
      GLFW.glfwWindowHint(GLFW.GLFW_SCALE_TO_MONITOR, GLFW.GLFW_TRUE);
      if (transparent && GLFW.glfwGetPlatform() == GLFW.GLFW_PLATFORM_X11) {
        // On X11 GLFW picks a pixel format with alpha only for a window that could run OpenGL.
        handle = create(GLFW.GLFW_OPENGL_API, title, width, height);
      }
      if (handle == 0) {
        handle = create(GLFW.GLFW_NO_API, title, width, height);
      }
      if (handle == 0) {
        throw new IllegalStateException("cannot open a window: " + Glfw.error());
      }
      return new GlfwScreen(transfers, handle, transparent, keys);
    } catch (RuntimeException e) {
      destroy(handle);
      throw e;
    }
  }

  private static long create(int clientApi, String title, int width, int height) {
    GLFW.glfwWindowHint(GLFW.GLFW_CLIENT_API, clientApi);
    return GLFW.glfwCreateWindow(width, height, printable(title), 0, 0);
  }

  @Override
  public @Nullable FrameState next(long index) {
    int[] width = new int[1];
    int[] height = new int[1];
    GLFW.glfwPollEvents();
    while (!stopped && !GLFW.glfwWindowShouldClose(handle)) {
      GLFW.glfwGetFramebufferSize(handle, width, height);
      if (width[0] > 0
          && height[0] > 0
          && GLFW.glfwGetWindowAttrib(handle, GLFW.GLFW_ICONIFIED) == 0) {
        long now = System.nanoTime();
        firstFrameAt = index == 0 ? now : firstFrameAt;
        return new FrameState(
            width[0], height[0], scale(), (now - firstFrameAt) / 1e9, input.take(mouse()));
      }
      GLFW.glfwWaitEventsTimeout(IDLE_SECONDS);
    }
    return null;
  }

  private float scale() {
    float[] scale = new float[1];
    GLFW.glfwGetWindowContentScale(handle, scale, null);
    return scale[0];
  }

  /** GLFW measures windows in pixels on X11 and Windows, and in points on Wayland and macOS. */
  private float pixelsPerUnit() {
    int[] pixels = new int[1];
    int[] units = new int[1];
    GLFW.glfwGetFramebufferSize(handle, pixels, null);
    GLFW.glfwGetWindowSize(handle, units, null);
    return units[0] == 0 || pixels[0] == 0 ? 1 : (float) pixels[0] / units[0];
  }

  private Vec2 mouse() {
    double[] x = new double[1];
    double[] y = new double[1];
    GLFW.glfwGetCursorPos(handle, x, y);
    return new Vec2((float) x[0], (float) y[0]).mul(pixelsPerUnit());
  }

  @Override
  public void present(TextureView picture) {
    surface.present(picture);
  }

  @Override
  public void resize(int width, int height) {
    float units = scale() / pixelsPerUnit();
    GLFW.glfwSetWindowSize(
        handle, Math.max(1, Math.round(width * units)), Math.max(1, Math.round(height * units)));
  }

  @Override
  public void title(String title) {
    GLFW.glfwSetWindowTitle(handle, printable(title));
  }

  /** A C string ends at a zero, and Wayland drops a client whose message passes 4096 bytes. */
  private static String printable(String title) {
    return title.substring(0, Math.min(title.length(), 1000)).replace('\0', ' ');
  }

  @Override
  public void vsync(boolean on) {
    surface.vsync(on);
  }

  @Override
  public boolean supportsHdr() {
    return surface.supportsHdr();
  }

  @Override
  public void captureMouse(boolean on) {
    int mode = on ? GLFW.GLFW_CURSOR_DISABLED : GLFW.GLFW_CURSOR_NORMAL;
    if (GLFW.glfwGetInputMode(handle, GLFW.GLFW_CURSOR) != mode) {
      GLFW.glfwSetInputMode(handle, GLFW.GLFW_CURSOR, mode);
      input.forgetMouse();
    }
  }

  @Override
  public void stop() {
    stopped = true;
  }

  @Override
  public void close() {
    checkThread();
    synchronized (surface.device) {
      surface.close();
    }
    destroyOnce();
  }

  /** A Gpu may be closed by any thread, but only the window's own can take it off the screen. */
  private void closeWithGpu() {
    if (Thread.currentThread().equals(owner)) {
      destroyOnce();
    }
  }

  private void destroyOnce() {
    if (!destroyed) {
      destroyed = true;
      Callbacks.glfwFreeCallbacks(handle);
      destroy(handle);
    }
  }

  @Override
  public void checkThread() {
    if (!Thread.currentThread().equals(owner)) {
      throw new IllegalStateException(
          "this window belongs to the thread "
              + owner.getName()
              + ", which opened it; others may only call stop()");
    }
  }

  private static void destroy(long handle) {
    if (handle != 0) {
      GLFW.glfwDestroyWindow(handle);
    }
    Glfw.release();
  }
}
