package dev.shadegrown.runtime;

import dev.shadegrown.CompareFunction;
import dev.shadegrown.ComparisonSampler;
import dev.shadegrown.NonFilteringSampler;
import dev.shadegrown.Sampler;
import dev.shadegrown.SamplerState;
import dev.shadegrown.runtime.internal.Struct;
import dev.shadegrown.runtime.internal.Wgpu;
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
      Struct descriptor =
          context
              .device
              .scratch
              .begin("SamplerDescriptor")
              .text("label", "sampler")
              .choose("addressModeU", state.addressU())
              .choose("addressModeV", state.addressV())
              .choose("addressModeW", state.addressW())
              .choose("magFilter", state.magFilter())
              .choose("minFilter", state.minFilter())
              .choose("mipmapFilter", state.mipmapFilter())
              .real("lodMinClamp", state.lodMin())
              .real("lodMaxClamp", state.lodMax())
              .choose("compare", compare == null ? "Undefined" : compare)
              .set("maxAnisotropy", state.maxAnisotropy());
      handle = context.keep(Wgpu.DEVICE_CREATE_SAMPLER, descriptor, Wgpu.SAMPLER_RELEASE);
      cache.put(state, handle);
    }
    return handle;
  }
}
