package dev.shadegrown.runtime.wgpu;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.shadegrown.runtime.wgpu.Enums.PresentMode;
import dev.shadegrown.runtime.wgpu.SurfaceStructs.SurfaceCapabilities;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/** What an adapter can do with a surface just now. With a window that is gone, that is nothing. */
public final class SurfaceSupport {
  private static final MethodHandle FREE =
      Calls.link(
          "wgpuSurfaceCapabilitiesFreeMembers",
          FunctionDescriptor.ofVoid(
              MemoryLayout.structLayout(MemoryLayout.sequenceLayout(8, JAVA_LONG))));

  private final int[] formats;
  private final int[] presentModes;
  private final int[] alphaModes;

  /** Asks wgpu. */
  public SurfaceSupport(long surface, NativeAdapter adapter, Scratch scratch) {
    SurfaceCapabilities capabilities = scratch.begin(SurfaceCapabilities.class);
    Wgpu.SURFACE_GET_CAPABILITIES.call(surface, adapter.handle, capabilities.address());
    formats = capabilities.formats();
    presentModes = capabilities.presentModes();
    alphaModes = capabilities.alphaModes();
    try {
      FREE.invokeExact(capabilities.segment());
    } catch (Throwable failure) {
      throw Calls.unchecked(failure);
    }
  }

  /** Whether it takes textures of a format. */
  public boolean shows(Enums.TextureFormat format) {
    return has(formats, format);
  }

  /** Whether it has a present mode. */
  public boolean presents(PresentMode mode) {
    return has(presentModes, mode);
  }

  /** Whether it has a way to treat alpha. */
  public boolean composites(Enums.CompositeAlphaMode mode) {
    return has(alphaModes, mode);
  }

  private static boolean has(int[] values, NativeEnum wanted) {
    return Arrays.stream(values).anyMatch(value -> value == wanted.value());
  }
}
