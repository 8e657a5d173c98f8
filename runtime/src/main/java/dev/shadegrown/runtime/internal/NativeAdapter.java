package dev.shadegrown.runtime.internal;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A physical device as wgpu-native describes it. */
public final class NativeAdapter {
  /** The native adapter. */
  public final long handle;

  /** The device's name. */
  public final String name;

  /** The driver's name and version. */
  public final String driver;

  /** The C spelling of its {@code BackendType}. */
  public final String backend;

  /** The C spelling of its {@code AdapterType}. */
  public final String type;

  /** Its limits, by their WebGPU names. */
  public final Map<String, Long> limits;

  NativeAdapter(long handle, Scratch scratch) {
    this.handle = handle;
    Struct info = scratch.begin("AdapterInfo");
    Wgpu.ADAPTER_GET_INFO.call(handle, info.address());
    name = info.text("device");
    driver = info.text("description");
    backend = info.chosen("backendType");
    type = info.chosen("adapterType");
    limits = readLimits(Wgpu.ADAPTER_GET_LIMITS, handle, scratch);
  }

  /** Whether it has the feature with this native value. */
  public boolean has(int feature) {
    return (int) Wgpu.ADAPTER_HAS_FEATURE.call(handle, feature) != 0;
  }

  static Map<String, Long> readLimits(Wgpu getter, long owner, Scratch scratch) {
    Struct struct = scratch.begin("Limits");
    getter.call(owner, struct.address());
    Map<String, Long> limits = new LinkedHashMap<>();
    for (String field : struct.fields()) {
      limits.put(field, struct.get(field));
    }
    limits.remove("nextInChain");
    return Collections.unmodifiableMap(limits);
  }
}
