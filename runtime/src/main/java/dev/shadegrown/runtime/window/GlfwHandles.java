package dev.shadegrown.runtime.window;

import dev.shadegrown.runtime.wgpu.Scratch;
import dev.shadegrown.runtime.wgpu.SurfaceStructs.SurfaceDescriptor;
import dev.shadegrown.runtime.wgpu.SurfaceStructs.SurfaceSourceMetalLayer;
import dev.shadegrown.runtime.wgpu.SurfaceStructs.SurfaceSourceWaylandSurface;
import dev.shadegrown.runtime.wgpu.SurfaceStructs.SurfaceSourceWindowsHwnd;
import dev.shadegrown.runtime.wgpu.SurfaceStructs.SurfaceSourceXlibWindow;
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
  static SurfaceDescriptor describe(long window) {
    SurfaceDescriptor descriptor = new Scratch().begin(SurfaceDescriptor.class).label("window");
    switch (GLFW.glfwGetPlatform()) {
      case GLFW.GLFW_PLATFORM_X11 ->
          descriptor
              .newNextInChain(SurfaceSourceXlibWindow.class)
              .display(GLFWNativeX11.glfwGetX11Display())
              .window(GLFWNativeX11.glfwGetX11Window(window));
      case GLFW.GLFW_PLATFORM_WAYLAND ->
          descriptor
              .newNextInChain(SurfaceSourceWaylandSurface.class)
              .display(GLFWNativeWayland.glfwGetWaylandDisplay())
              .surface(GLFWNativeWayland.glfwGetWaylandWindow(window));
      case GLFW.GLFW_PLATFORM_WIN32 -> {
        long hwnd = GLFWNativeWin32.glfwGetWin32Window(window);
        descriptor
            .newNextInChain(SurfaceSourceWindowsHwnd.class)
            .hwnd(hwnd)
            .hinstance(User32.GetWindowLongPtr(null, hwnd, User32.GWL_HINSTANCE));
      }
      case GLFW.GLFW_PLATFORM_COCOA ->
          descriptor
              .newNextInChain(SurfaceSourceMetalLayer.class)
              .layer(metalLayer(GLFWNativeCocoa.glfwGetCocoaView(window)));
      default ->
          throw new UnsupportedOperationException(
              "GLFW was started without a window system; draw with Window.headless");
    }
    return descriptor;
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
