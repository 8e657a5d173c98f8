package dev.shadegrown;

/** A sampler that compares a reference with the texels of a depth texture, as shadow maps need. */
public final class ComparisonSampler {
  /** Gives the share of the neighbouring texels for which the reference is less. */
  public static final ComparisonSampler LESS =
      of(CompareFunction.LESS, SamplerState.of(FilterMode.LINEAR, AddressMode.CLAMP_TO_EDGE));

  /** Gives the share of the neighbouring texels for which the reference is less or equal. */
  public static final ComparisonSampler LESS_EQUAL =
      of(CompareFunction.LESS_EQUAL, SamplerState.of(FilterMode.LINEAR, AddressMode.CLAMP_TO_EDGE));

  private final CompareFunction compare;
  private final SamplerState state;

  private ComparisonSampler(CompareFunction compare, SamplerState state) {
    this.compare = compare;
    this.state = state;
  }

  /** Returns a sampler with this state. */
  public static ComparisonSampler of(CompareFunction compare, SamplerState state) {
    return new ComparisonSampler(compare, state);
  }

  /** Returns a sampler like this one that tiles the texture. */
  public ComparisonSampler repeat() {
    return of(compare, state.withAddress(AddressMode.REPEAT));
  }

  /** Returns a sampler like this one that tiles the texture, flipping every other copy. */
  public ComparisonSampler mirrorRepeat() {
    return of(compare, state.withAddress(AddressMode.MIRROR_REPEAT));
  }

  /** Returns how it filters and addresses. */
  public SamplerState state() {
    return state;
  }

  /** Returns when the reference passes against the stored depth. */
  public CompareFunction compare() {
    return compare;
  }
}
