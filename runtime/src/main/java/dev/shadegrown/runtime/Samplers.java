package dev.shadegrown.runtime;

import dev.shadegrown.CompareFunction;
import dev.shadegrown.ComparisonSampler;
import dev.shadegrown.NonFilteringSampler;
import dev.shadegrown.Sampler;
import dev.shadegrown.SamplerState;
import dev.shadegrown.runtime.wgpu.Enums;
import dev.shadegrown.runtime.wgpu.NativeEnum;
import dev.shadegrown.runtime.wgpu.ResourceStructs.SamplerDescriptor;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The native sampler of each distinct state. Samplers are values, so users never close one. */
final class Samplers {
  private final Context context;
  private final Map<SamplerState, Long> plain = new HashMap<>();
  private final Map<CompareFunction, Map<SamplerState, Long>> comparing =
      new EnumMap<>(CompareFunction.class);

  Samplers(Context context) {
    this.context = context;
  }

  /** The handle for any of the three kinds of sampler. */
  long handle(Object sampler) {
    return switch (sampler) {
      case Sampler s -> handle(plain, s.state(), null);
      case NonFilteringSampler s -> handle(plain, s.state(), null);
      case ComparisonSampler s ->
          handle(
              comparing.computeIfAbsent(s.compare(), _ -> new HashMap<>()), s.state(), s.compare());
      default -> throw new IllegalArgumentException(sampler + " is no sampler");
    };
  }

  private long handle(
      Map<SamplerState, Long> cache, SamplerState state, @Nullable CompareFunction compare) {
    Long handle = cache.get(state);
    if (handle == null) {
      SamplerDescriptor descriptor =
          context
              .device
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
      handle = context.keep(Wgpu.DEVICE_CREATE_SAMPLER, descriptor, Wgpu.SAMPLER_RELEASE);
      cache.put(state, handle);
    }
    return handle;
  }
}
