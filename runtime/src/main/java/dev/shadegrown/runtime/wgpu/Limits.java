package dev.shadegrown.runtime.wgpu;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.wgpu.DeviceStructs.NativeLimits;
import java.util.LinkedHashMap;
import java.util.Map;

/** The C struct of an adapter's or a device's limits. */
public final class Limits extends Struct<Limits> {
  Limits() {
    super(152);
  }

  NativeLimits newNativeLimits() {
    return point(0, NativeLimits.class);
  }

  /** Sets every limit from a map of WebGPU's names. */
  void setAll(Map<String, Long> values) {
    for (Limit limit : Limit.values()) {
      long value = requireNonNull(values.get(limit.toString()));
      if (limit.size == 4) {
        putInt(limit.offset, (int) value);
      } else {
        putLong(limit.offset, value);
      }
    }
  }

  /** Every limit, by WebGPU's name. */
  Map<String, Long> getAll() {
    Map<String, Long> values = new LinkedHashMap<>();
    for (Limit limit : Limit.values()) {
      values.put(
          limit.toString(),
          limit.size == 4 ? Integer.toUnsignedLong(getInt(limit.offset)) : getLong(limit.offset));
    }
    return values;
  }
}
