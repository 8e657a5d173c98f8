package dev.shadegrown.runtime.device;

import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.wgpu.Enums.BackendType;
import dev.shadegrown.runtime.wgpu.NativeAdapter;
import java.util.EnumSet;
import java.util.Set;

/**
 * Which of a device's own operations give Java's answers. Vulkan promises little: {@code f64} may
 * flush subnormals, as lavapipe's does, and divide only as well as a float. So a driver is trusted
 * with more only if the sweeps have passed on it.
 */
public final class Arithmetic {
  private Arithmetic() {}

  /** The variants of a shader's code that suit an adapter with these features. */
  public static Set<VariantFlag> flags(DeviceTraits traits, Set<Feature> features) {
    NativeAdapter adapter = traits.adapter();
    boolean vulkan = adapter.backend == BackendType.VULKAN;
    boolean nvidia = traits.isNvidia();
    boolean swept = nvidia || (vulkan && adapter.name.startsWith("llvmpipe"));
    Set<VariantFlag> flags = EnumSet.noneOf(VariantFlag.class);
    if (swept) {
      flags.add(VariantFlag.NAN_COMPARISONS);
    }
    // Apple's own GPUs have subgroups of 32, and AMD's may have 64.
    if (adapter.backend == BackendType.METAL && !adapter.name.startsWith("Apple M")) {
      flags.add(VariantFlag.BALLOT_BY_OR);
    }
    if (features.contains(Feature.SHADER_INT64)) {
      flags.add(VariantFlag.NATIVE_I64);
      if (features.contains(Feature.SHADER_F64)) {
        flags.add(VariantFlag.NATIVE_F64);
        if (swept) {
          flags.add(VariantFlag.EXACT_F64_DIVISION);
        }
        if (nvidia) {
          flags.add(VariantFlag.IEEE_F64);
        }
      }
    }
    return flags;
  }
}
