package dev.shadegrown.runtime.wgpu;

import dev.shadegrown.runtime.wgpu.DeviceStructs.AdapterInfo;
import dev.shadegrown.runtime.wgpu.DeviceStructs.NativeLimits;
import dev.shadegrown.runtime.wgpu.Enums.AdapterType;
import dev.shadegrown.runtime.wgpu.Enums.BackendType;
import java.util.Collections;
import java.util.Map;

/** A physical device as wgpu-native describes it. */
public final class NativeAdapter {
  /** The native adapter. */
  public final long handle;

  /** The device's name. */
  public final String name;

  /** On Vulkan the driver's own name, such as {@code NVIDIA} or {@code radv}. */
  public final String vendor;

  /** The driver's name and version. */
  public final String driver;

  /** Its graphics API. */
  public final BackendType backend;

  /** Its kind. */
  public final AdapterType type;

  /** Its limits, by their WebGPU names. */
  public final Map<String, Long> limits;

  /** The most bytes of push constants; 0 if it has none. */
  public final int maxPushConstantSize;

  NativeAdapter(long handle, Scratch scratch) {
    this.handle = handle;
    AdapterInfo info = scratch.begin(AdapterInfo.class);
    Wgpu.ADAPTER_GET_INFO.call(handle, info.address());
    name = info.device();
    vendor = info.vendor();
    driver = info.description();
    backend = info.backendType();
    type = info.adapterType();
    Limits struct = scratch.begin(Limits.class);
    NativeLimits own = struct.newNativeLimits();
    limits = readLimits(Wgpu.ADAPTER_GET_LIMITS, handle, struct);
    maxPushConstantSize = own.maxPushConstantSize();
  }

  /** Whether it has the feature with this native value. */
  public boolean has(int feature) {
    return (int) Wgpu.ADAPTER_HAS_FEATURE.call(handle, feature) != 0;
  }

  Map<String, Long> readLimits(Wgpu getter, long owner, Limits struct) {
    getter.call(owner, struct.address());
    Map<String, Long> values = struct.getAll();
    // wgpu-native leaves these two at 0. Only some mobile GPUs have just WebGPU's 16 varyings.
    boolean mobile =
        backend == BackendType.VULKAN
            && type == AdapterType.INTEGRATED_GPU
            && NativeLibrary.PLATFORM.endsWith("aarch64");
    values.replace(Limit.MAX_INTER_STAGE_SHADER_VARIABLES.toString(), 0L, mobile ? 16L : 28L);
    values.replace(Limit.MAX_BIND_GROUPS_PLUS_VERTEX_BUFFERS.toString(), 0L, 24L);
    return Collections.unmodifiableMap(values);
  }
}
