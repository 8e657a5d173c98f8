package dev.shadegrown.runtime.wgpu;

import java.io.File;
import java.util.List;

/** Rules out a GPU without loading anything, where the system allows that. */
public final class DeviceFiles {
  /** NVIDIA's own driver, WSL, and the vendors' drivers for Tegra, Mali and Adreno. */
  private static final List<String> PREFIXES =
      List.of("nvidia", "dxg", "nvgpu", "nvhost-gpu", "mali", "kgsl");

  private DeviceFiles() {}

  /** False on Linux if no GPU's device file is there. Elsewhere only the drivers can tell. */
  public static boolean mayHaveGpu() {
    return !NativeLibrary.PLATFORM.startsWith("linux") || showGpu(new File("/dev"));
  }

  static boolean showGpu(File dev) {
    // A server's management chip has a card node, but no render node.
    return holds(dev, PREFIXES) || holds(new File(dev, "dri"), List.of("renderD"));
  }

  private static boolean holds(File folder, List<String> prefixes) {
    String[] names = folder.list();
    for (int i = 0; names != null && i < names.length; i++) {
      for (String prefix : prefixes) {
        if (names[i].startsWith(prefix)) {
          return true;
        }
      }
    }
    return false;
  }
}
