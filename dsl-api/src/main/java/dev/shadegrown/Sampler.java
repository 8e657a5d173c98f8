package dev.shadegrown;

/** A sampler that may filter. It reads float textures of a filterable format. */
public final class Sampler {
  /** Blends neighbouring texels and mip levels, and clamps to the edge. */
  public static final Sampler LINEAR =
      of(SamplerState.of(FilterMode.LINEAR, AddressMode.CLAMP_TO_EDGE));

  /** Takes the nearest texel, and clamps to the edge. */
  public static final Sampler NEAREST =
      of(SamplerState.of(FilterMode.NEAREST, AddressMode.CLAMP_TO_EDGE));

  private final SamplerState state;

  private Sampler(SamplerState state) {

    this.state = state;
  }

  /** Returns a sampler with this state. */
  public static Sampler of(SamplerState state) {
    return new Sampler(state);
  }

  /** Returns a sampler like this one that tiles the texture. */
  public Sampler repeat() {
    return of(state.withAddress(AddressMode.REPEAT));
  }

  /** Returns a sampler like this one that tiles the texture, flipping every other copy. */
  public Sampler mirrorRepeat() {
    return of(state.withAddress(AddressMode.MIRROR_REPEAT));
  }

  /** Returns how it filters and addresses. */
  public SamplerState state() {
    return state;
  }
}
