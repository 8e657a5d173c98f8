package dev.shadegrown.runtime;

import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/** The GLFW library, which starts once and stays for the life of the process. */
final class Glfw {
  private static boolean started;

  /** GLFW is not thread-safe, so all open windows belong to one thread. */
  private static @Nullable Thread owner;

  private static int windows;

  private Glfw() {}

  /** Connects to the display. Returns why that failed, or null. */
  static synchronized @Nullable String start() {
    started = started || GLFW.glfwInit();
    return started ? null : error();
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
