package dev.shadegrown;

/**
 * A sampler that never blends texels, and so can also read depth, integer and 32-bit float
 * textures.
 */
public final class NonFilteringSampler {
  /** Takes the nearest texel, and clamps to the edge. */
  public static final NonFilteringSampler NEAREST =
      of(SamplerState.of(FilterMode.NEAREST, AddressMode.CLAMP_TO_EDGE));

  private final SamplerState state;

  private NonFilteringSampler(SamplerState state) {

    this.state = state;
  }

  /** Returns a sampler with this state. */
  public static NonFilteringSampler of(SamplerState state) {
    if (state.filters()) {
      throw new IllegalArgumentException(
          "a NonFilteringSampler needs all three filters to be NEAREST; use a Sampler to filter");
    }
    return new NonFilteringSampler(state);
  }

  /** Returns a sampler like this one that tiles the texture. */
  public NonFilteringSampler repeat() {
    return of(state.withAddress(AddressMode.REPEAT));
  }

  /** Returns a sampler like this one that tiles the texture, flipping every other copy. */
  public NonFilteringSampler mirrorRepeat() {
    return of(state.withAddress(AddressMode.MIRROR_REPEAT));
  }

  /** Returns how it filters and addresses. */
  public SamplerState state() {
    return state;
  }
}
