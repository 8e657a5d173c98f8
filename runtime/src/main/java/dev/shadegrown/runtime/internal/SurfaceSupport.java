package dev.shadegrown.runtime.internal;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;
import java.util.HashSet;
import java.util.Set;

/** What an adapter can do with a surface just now. With a window that is gone, that is nothing. */
public final class SurfaceSupport {
  private static final MethodHandle FREE =
      Calls.link(
          "wgpuSurfaceCapabilitiesFreeMembers",
          FunctionDescriptor.ofVoid(
              MemoryLayout.structLayout(MemoryLayout.sequenceLayout(8, JAVA_LONG))));

  private final Set<Integer> formats;
  private final Set<Integer> presentModes;

  /** Asks wgpu. */
  public SurfaceSupport(long surface, NativeAdapter adapter, Scratch scratch) {
    Struct capabilities = scratch.begin("SurfaceCapabilities");
    Wgpu.SURFACE_GET_CAPABILITIES.call(surface, adapter.handle, capabilities.address());
    formats = values(capabilities.get("formats"), (int) capabilities.get("formatCount"));
    presentModes =
        values(capabilities.get("presentModes"), (int) capabilities.get("presentModeCount"));
    try {
      FREE.invokeExact(capabilities.segment());
    } catch (Throwable failure) {
      throw Calls.unchecked(failure);
    }
  }

  /** Whether it takes textures of a format. */
  public boolean shows(String format) {
    return formats.contains(NativeEnum.named("TextureFormat").value(format));
  }

  /** Whether it has a present mode. */
  public boolean presents(String mode) {
    return presentModes.contains(NativeEnum.named("PresentMode").value(mode));
  }

  private static Set<Integer> values(long address, int count) {
    Set<Integer> values = new HashSet<>();
    for (int i = 0; i < count; i++) {
      values.add(Memory.at(address, 4 * count).getInt(4 * i));
    }
    return values;
  }
}
