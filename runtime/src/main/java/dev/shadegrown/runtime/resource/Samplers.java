package dev.shadegrown.runtime.resource;

import dev.shadegrown.CompareFunction;
import dev.shadegrown.ComparisonSampler;
import dev.shadegrown.NonFilteringSampler;
import dev.shadegrown.Sampler;
import dev.shadegrown.SamplerState;
import dev.shadegrown.runtime.device.HandleCache;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.wgpu.Enums;
import dev.shadegrown.runtime.wgpu.NativeEnum;
import dev.shadegrown.runtime.wgpu.ResourceStructs.SamplerDescriptor;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The native sampler of each distinct state. Samplers are values, so users never close one. */
public final class Samplers {
  private Samplers() {}

  public static HandleCache.Entry resolve(LogicalDevice device, Object sampler) {
    SamplerState state = stateOf(sampler);
    CompareFunction compare = compareOf(sampler);
    // A loop that switches between plain samplers allocates no key.
    Object key = compare == null ? state : Map.entry(state, compare);
    HandleCache.Entry known = device.caches.samplers.find(key);
    if (known != null) {
      return known;
    }
    SamplerDescriptor descriptor =
        device
            .scratch
            .begin(SamplerDescriptor.class)
            .label("sampler")
            .addressModeU(NativeEnum.matching(Enums.AddressMode.class, state.addressU()))
            .addressModeV(NativeEnum.matching(Enums.AddressMode.class, state.addressV()))
            .addressModeW(NativeEnum.matching(Enums.AddressMode.class, state.addressW()))
            .magFilter(NativeEnum.matching(Enums.FilterMode.class, state.magFilter()))
            .minFilter(NativeEnum.matching(Enums.FilterMode.class, state.minFilter()))
            .mipmapFilter(NativeEnum.matching(Enums.MipmapFilterMode.class, state.mipmapFilter()))
            .lodMinClamp(state.lodMin())
            .lodMaxClamp(state.lodMax())
            .compare(
                compare == null
                    ? Enums.CompareFunction.UNDEFINED
                    : NativeEnum.matching(Enums.CompareFunction.class, compare))
            .maxAnisotropy(state.maxAnisotropy());
    long handle = device.wgpu.create(Wgpu.DEVICE_CREATE_SAMPLER, descriptor, Wgpu.SAMPLER_RELEASE);
    device.batch.chargeNewObject();
    return device.caches.samplers.add(key, handle, Wgpu.SAMPLER_RELEASE);
  }

  /** Whether two samplers work alike. */
  public static boolean same(Object sampler, @Nullable Object other) {
    return other != null
        && stateOf(sampler).equals(stateOf(other))
        && compareOf(sampler) == compareOf(other);
  }

  private static @Nullable CompareFunction compareOf(Object sampler) {
    return sampler instanceof ComparisonSampler s ? s.compare() : null;
  }

  private static SamplerState stateOf(Object sampler) {
    return switch (sampler) {
      case Sampler s -> s.state();
      case NonFilteringSampler s -> s.state();
      case ComparisonSampler s -> s.state();
      default -> throw new IllegalArgumentException(sampler + " is no sampler");
    };
  }
}
