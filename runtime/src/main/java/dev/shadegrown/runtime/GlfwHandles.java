package dev.shadegrown.runtime;

import dev.shadegrown.runtime.internal.Scratch;
import dev.shadegrown.runtime.internal.Struct;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.glfw.GLFWNativeCocoa;
import org.lwjgl.glfw.GLFWNativeWayland;
import org.lwjgl.glfw.GLFWNativeWin32;
import org.lwjgl.glfw.GLFWNativeX11;
import org.lwjgl.system.JNI;
import org.lwjgl.system.macosx.ObjCRuntime;
import org.lwjgl.system.windows.User32;

/** Names a GLFW window to wgpu, in the terms of each platform. */
final class GlfwHandles {
  private GlfwHandles() {}

  /** The descriptor of a surface on a window. */
  static Struct describe(long window) {
    Struct descriptor = new Scratch().begin("SurfaceDescriptor").text("label", "window");
    switch (GLFW.glfwGetPlatform()) {
      case GLFW.GLFW_PLATFORM_X11 ->
          source(descriptor, "XlibWindow")
              .set("display", GLFWNativeX11.glfwGetX11Display())
              .set("window", GLFWNativeX11.glfwGetX11Window(window));
      case GLFW.GLFW_PLATFORM_WAYLAND ->
          source(descriptor, "WaylandSurface")
              .set("display", GLFWNativeWayland.glfwGetWaylandDisplay())
              .set("surface", GLFWNativeWayland.glfwGetWaylandWindow(window));
      case GLFW.GLFW_PLATFORM_WIN32 -> {
        long hwnd = GLFWNativeWin32.glfwGetWin32Window(window);
        source(descriptor, "WindowsHWND")
            .set("hwnd", hwnd)
            .set("hinstance", User32.GetWindowLongPtr(null, hwnd, User32.GWL_HINSTANCE));
      }
      case GLFW.GLFW_PLATFORM_COCOA ->
          source(descriptor, "MetalLayer")
              .set("layer", metalLayer(GLFWNativeCocoa.glfwGetCocoaView(window)));
      default ->
          throw new UnsupportedOperationException(
              "GLFW was started without a window system; draw with Window.headless");
    }
    return descriptor;
  }

  private static Struct source(Struct descriptor, String kind) {
    Struct source = descriptor.point("nextInChain", "SurfaceSource" + kind);
    source.at("chain").choose("sType", "SurfaceSource" + kind);
    return source;
  }

  /** Backs a view with a new {@code CAMetalLayer}, which the view then owns. */
  private static long metalLayer(long view) {
    long send = ObjCRuntime.getLibrary().getFunctionAddress("objc_msgSend");
    long layer =
        JNI.invokePPP(
            ObjCRuntime.objc_getClass("CAMetalLayer"), ObjCRuntime.sel_getUid("layer"), send);
    JNI.invokePPPV(view, ObjCRuntime.sel_getUid("setLayer:"), layer, send);
    JNI.invokePPV(view, ObjCRuntime.sel_getUid("setWantsLayer:"), true, send);
    return layer;
  }
}
