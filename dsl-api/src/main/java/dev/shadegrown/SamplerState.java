package dev.shadegrown;

import java.util.Objects;

/**
 * How a sampler filters and addresses.
 *
 * @param magFilter the filter where a texel covers more than a pixel
 * @param minFilter the filter where a texel covers less than a pixel
 * @param mipmapFilter the filter between mip levels
 * @param addressU what happens outside the texture's width
 * @param addressV what happens outside its height
 * @param addressW what happens outside its depth
 * @param lodMin the lowest level of detail that is used
 * @param lodMax the highest level of detail that is used
 * @param maxAnisotropy from 1 to 16; above 1, every filter must be linear
 */
public record SamplerState(
    FilterMode magFilter,
    FilterMode minFilter,
    FilterMode mipmapFilter,
    AddressMode addressU,
    AddressMode addressV,
    AddressMode addressW,
    float lodMin,
    float lodMax,
    int maxAnisotropy) {

  /** Checks what WebGPU demands of a sampler. */
  public SamplerState {
    Objects.requireNonNull(magFilter, "magFilter");
    Objects.requireNonNull(minFilter, "minFilter");
    Objects.requireNonNull(mipmapFilter, "mipmapFilter");
    Objects.requireNonNull(addressU, "addressU");
    Objects.requireNonNull(addressV, "addressV");
    Objects.requireNonNull(addressW, "addressW");
    if (!(0 <= lodMin && lodMin <= lodMax)) {
      throw new IllegalArgumentException(
          "levels of detail need 0 <= lodMin <= lodMax, but are " + lodMin + " and " + lodMax);
    }
    if (maxAnisotropy < 1 || maxAnisotropy > 16) {
      throw new IllegalArgumentException("maxAnisotropy is from 1 to 16, not " + maxAnisotropy);
    }
    if (maxAnisotropy > 1 && !all(FilterMode.LINEAR, magFilter, minFilter, mipmapFilter)) {
      throw new IllegalArgumentException("anisotropy needs all three filters to be LINEAR");
    }
  }

  /** Returns the state with one filter and one address mode throughout. */
  public static SamplerState of(FilterMode filter, AddressMode address) {
    return new SamplerState(filter, filter, filter, address, address, address, 0, 32, 1);
  }

  /** Returns this state with other address modes. */
  public SamplerState withAddress(AddressMode u, AddressMode v, AddressMode w) {
    return new SamplerState(
        magFilter, minFilter, mipmapFilter, u, v, w, lodMin, lodMax, maxAnisotropy);
  }

  /** Returns this state with another anisotropy. */
  public SamplerState withAnisotropy(int max) {
    return new SamplerState(
        magFilter, minFilter, mipmapFilter, addressU, addressV, addressW, lodMin, lodMax, max);
  }

  /** Returns whether any filter is linear. */
  public boolean filters() {
    return !all(FilterMode.NEAREST, magFilter, minFilter, mipmapFilter);
  }

  SamplerState withAddress(AddressMode all) {
    return withAddress(all, all, all);
  }

  private static boolean all(FilterMode wanted, FilterMode a, FilterMode b, FilterMode c) {
    return a == wanted && b == wanted && c == wanted;
  }
}
