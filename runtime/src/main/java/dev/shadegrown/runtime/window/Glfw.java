package dev.shadegrown.runtime.window;

import java.nio.IntBuffer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.Platform;

/** The GLFW library, which starts once and stays for the life of the process. */
public final class Glfw {
  private static boolean started;

  /** GLFW is not thread-safe, so all open windows belong to one thread. */
  private static @Nullable Thread owner;

  private static int windows;

  private Glfw() {}

  /** Connects to the display. Returns why that failed, or null. */
  public static synchronized @Nullable String start() {
    if (started) {
      return null;
    }
    // By default LWJGL takes sun.misc.Unsafe, about which the JVM prints four lines.
    if (Runtime.version().feature() >= 25 && Configuration.MEMORY_BACKEND.get() == null) {
      Configuration.MEMORY_BACKEND.set("ffm");
    }
    boolean linux = Platform.get() == Platform.LINUX;
    // Looking for a Wayland that is not there prints an error.
    boolean onlyX11 = linux && System.getenv("WAYLAND_DISPLAY") == null;
    String failure = connect(onlyX11 ? GLFW.GLFW_PLATFORM_X11 : GLFW.GLFW_ANY_PLATFORM);
    // Most Wayland desktops serve X11 too, which more drivers can draw to.
    started = failure == null || (linux && !onlyX11 && connect(GLFW.GLFW_PLATFORM_X11) == null);
    return started ? null : failure;
  }

  private static @Nullable String connect(int platform) {
    GLFW.glfwInitHint(GLFW.GLFW_PLATFORM, platform);
    GLFW.glfwInitHint(GLFW.GLFW_X11_XCB_VULKAN_SURFACE, GLFW.GLFW_FALSE);
    if (!GLFW.glfwInit()) {
      return error();
    }
    String needed =
        switch (GLFW.glfwGetPlatform()) {
          case GLFW.GLFW_PLATFORM_WAYLAND -> "VK_KHR_wayland_surface";
          case GLFW.GLFW_PLATFORM_X11 -> "VK_KHR_xlib_surface";
          default -> null;
        };
    if (needed != null && !vulkanHas(needed)) {
      GLFW.glfwTerminate();
      return "no Vulkan driver here has " + needed;
    }
    return null;
  }

  /** wgpu aborts when it is asked for a kind of surface that no driver has. */
  private static boolean vulkanHas(String surfaceExtension) {
    // LWJGL's own method for this would need its Vulkan module.
    long function = GLFW.getLibrary().getFunctionAddress("glfwGetRequiredInstanceExtensions");
    try (MemoryStack stack = MemoryStack.stackPush()) {
      IntBuffer count = stack.callocInt(1);
      long names = JNI.invokePP(MemoryUtil.memAddress(count), function);
      return IntStream.range(0, count.get(0))
          .mapToObj(i -> MemoryUtil.memUTF8(MemoryUtil.memGetAddress(names + 8L * i)))
          .anyMatch(surfaceExtension::equals);
    }
  }

  /** Counts a window of this thread. */
  static synchronized void claim() {
    String failure = start();
    if (failure != null) {
      throw new IllegalStateException(
          "there is no display to open a window on ("
              + failure
              + "); ask Window.hasDisplay() first, or draw with Window.headless");
    }
    if (windows > 0 && !Thread.currentThread().equals(owner)) {
      throw new IllegalStateException(
          "another thread has a window open; open all windows on one thread");
    }
    owner = Thread.currentThread();
    windows++;
  }

  static synchronized void release() {
    windows--;
  }

  /** What the last call that failed on this thread had to say. */
  static String error() {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer text = stack.callocPointer(1);
      return GLFW.glfwGetError(text) == GLFW.GLFW_NO_ERROR
          ? "GLFW gave no reason"
          : MemoryUtil.memUTF8(text.get(0));
    }
  }
}
