package dev.shadegrown.testkit.gl;

import static org.lwjgl.opengl.GL45C.GL_DEPTH_TEST;
import static org.lwjgl.opengl.GL45C.GL_FIRST_VERTEX_CONVENTION;
import static org.lwjgl.opengl.GL45C.GL_NO_ERROR;
import static org.lwjgl.opengl.GL45C.GL_PACK_ALIGNMENT;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_CUBE_MAP_SEAMLESS;
import static org.lwjgl.opengl.GL45C.GL_UNPACK_ALIGNMENT;
import static org.lwjgl.opengl.GL45C.glEnable;
import static org.lwjgl.opengl.GL45C.glGetError;
import static org.lwjgl.opengl.GL45C.glPixelStorei;
import static org.lwjgl.opengl.GL45C.glProvokingVertex;

import dev.shadegrown.setup.Tools;
import java.nio.IntBuffer;
import java.util.function.Function;
import org.lwjgl.egl.EGL;
import org.lwjgl.egl.EGL10;
import org.lwjgl.egl.EGL12;
import org.lwjgl.egl.EGL14;
import org.lwjgl.egl.EGL15;
import org.lwjgl.opengl.GL;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.JNI;

/**
 * One OpenGL 4.5 context with no window. Such a context also compiles GLSL ES, by the rules of ES.
 */
final class Context {
  private static final int PLATFORM_SURFACELESS = 0x31DD;

  private static long display;
  private static long context;

  private Context() {}

  /** Does work with the context current, fails on a GL error, and deletes what the work made. */
  static synchronized <T> T call(Function<Owned, T> work) {
    if (context == 0) {
      create();
    }
    EGL12.eglBindAPI(EGL14.EGL_OPENGL_API);
    check(EGL10.eglMakeCurrent(display, 0, 0, context));
    GL.createCapabilities();
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    try (Owned owned = new Owned()) {
      T result = work.apply(owned);
      int error = glGetError();
      if (error != GL_NO_ERROR) {
        throw new AssertionError("GL error 0x" + Integer.toHexString(error));
      }
      return result;
    } finally {
      EGL10.eglMakeCurrent(display, 0, 0, 0);
    }
  }

  private static void create() {
    Configuration.EGL_LIBRARY_NAME.set(Tools.mesa().resolve("lib/libEGL.so.1").toString());
    Configuration.OPENGL_EXPLICIT_INIT.set(true);
    // LWJGL's own bindings refuse the null display and configuration that this platform takes.
    display =
        JNI.callPPP(PLATFORM_SURFACELESS, 0L, 0L, EGL.getCapabilities().eglGetPlatformDisplay);
    check(EGL10.eglInitialize(display, (IntBuffer) null, (IntBuffer) null));
    EGL12.eglBindAPI(EGL14.EGL_OPENGL_API);
    int[] version = {
      EGL15.EGL_CONTEXT_MAJOR_VERSION, 4, EGL15.EGL_CONTEXT_MINOR_VERSION, 5, EGL10.EGL_NONE
    };
    context = JNI.callPPPPP(display, 0L, 0L, version, EGL.getCapabilities().eglCreateContext);
    check(context != 0);
    GL.create(EGL.getFunctionProvider());
  }

  private static void check(boolean succeeded) {
    if (!succeeded) {
      throw new AssertionError("EGL error 0x" + Integer.toHexString(EGL10.eglGetError()));
    }
  }
}
