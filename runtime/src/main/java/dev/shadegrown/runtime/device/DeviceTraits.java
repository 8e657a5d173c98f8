package dev.shadegrown.runtime.device;

import dev.shadegrown.runtime.wgpu.Enums.AdapterType;
import dev.shadegrown.runtime.wgpu.Enums.BackendType;
import dev.shadegrown.runtime.wgpu.NativeAdapter;

/**
 * What the runtime must know of an adapter beyond its features and limits.
 *
 * @param name as messages give it
 * @param reportsKilledWork whether work that the system ends early loses the device; see {@link
 *     CompletionProof}
 * @param mayLimitLoops whether its driver may end long loops early
 */
public record DeviceTraits(
    NativeAdapter adapter, String name, boolean reportsKilledWork, boolean mayLimitLoops) {
  /** Whether it runs on the host's own cores. */
  public boolean isSoftware() {
    return adapter.type == AdapterType.CPU;
  }

  /** Whether its driver is NVIDIA's own for Vulkan. */
  public boolean isNvidia() {
    return adapter.backend == BackendType.VULKAN && adapter.vendor.equals("NVIDIA");
  }

  /** How many a draw may push. Other backends imitate push constants, and have not been tried. */
  public int pushConstantBytes() {
    return adapter.backend == BackendType.VULKAN ? adapter.maxPushConstantSize : 0;
  }

  /** Whether it is a GPU with memory of its own, and so with many cores. */
  public boolean isDiscrete() {
    return adapter.type == AdapterType.DISCRETE_GPU;
  }

  /**
   * Whether the host reads memory that is also mapped for writing at its usual speed. On Metal and
   * Direct3D wgpu makes such memory write-combined, which the host reads some ten times more
   * slowly.
   */
  public boolean cachesMappedMemory() {
    return adapter.backend == BackendType.VULKAN;
  }
}
