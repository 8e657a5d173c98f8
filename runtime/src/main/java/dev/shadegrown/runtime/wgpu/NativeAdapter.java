package dev.shadegrown.runtime.wgpu;

import dev.shadegrown.runtime.wgpu.DeviceStructs.AdapterInfo;
import dev.shadegrown.runtime.wgpu.Enums.AdapterType;
import dev.shadegrown.runtime.wgpu.Enums.BackendType;
import java.util.Map;

/** A physical device as wgpu-native describes it. */
public final class NativeAdapter {
  /** The native adapter. */
  public final long handle;

  /** The device's name. */
  public final String name;

  /** The driver's name and version. */
  public final String driver;

  /** Its graphics API. */
  public final BackendType backend;

  /** Its kind. */
  public final AdapterType type;

  /** Its limits, by their WebGPU names. */
  public final Map<String, Long> limits;

  NativeAdapter(long handle, Scratch scratch) {
    this.handle = handle;
    AdapterInfo info = scratch.begin(AdapterInfo.class);
    Wgpu.ADAPTER_GET_INFO.call(handle, info.address());
    name = info.device();
    driver = info.description();
    backend = info.backendType();
    type = info.adapterType();
    limits = readLimits(Wgpu.ADAPTER_GET_LIMITS, handle, scratch);
  }

  /** Whether it has the feature with this native value. */
  public boolean has(int feature) {
    return (int) Wgpu.ADAPTER_HAS_FEATURE.call(handle, feature) != 0;
  }

  static Map<String, Long> readLimits(Wgpu getter, long owner, Scratch scratch) {
    Limits struct = scratch.begin(Limits.class);
    getter.call(owner, struct.address());
    return struct.getAll();
  }
}
